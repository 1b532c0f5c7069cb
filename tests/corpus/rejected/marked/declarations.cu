// Declarations and syntax that CUDA does not allow. Each marked line alone makes nvcc refuse the file.
#include <limits>

struct Grid {
    __global__ void step() {}          // refused: member of a class
    static __global__ void reset() {}  // refused: member of a class
    static __device__ int cells;       // refused: static member
};

__global__ __device__ void twice_marked() {}  // refused: cannot be __global__ and

constexpr int doubled(int x) { return 2 * x; }

__global__ void kernel(int* out) {
    __shared__ int total = 0;                // refused: initial value
    __shared__ int tile[];                   // refused: has no size
    __constant__ int factor;                 // refused: inside a function
    if (*out < 0) throw 1;                   // refused: `throw`
    *out = std::numeric_limits<int>::max();  // refused: INT_MAX
    constexpr int kSize = doubled(4);        // refused: constexpr is not enough
}

int main() {}
