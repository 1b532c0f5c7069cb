// With __CUDA_ARCH__ a file is compiled twice, and the two halves must still make one program.
#include <cstdio>
#include <string>

std::string greeting = "constructed once";
static int constructions = 0;
struct Counted {
    Counted() { ++constructions; }
} counted;

struct Side {
    __host__ __device__ virtual int number() const {
#ifdef __CUDA_ARCH__
        return 1;
#else
        return 2;
#endif
    }
};
__host__ __device__ int ask() {
    Side side;
    const Side* base = &side;
    return base->number();
}

static __device__ int private_total = 10;
__constant__ int factor;
__device__ int (*asker)() = ask;

template <int N>
static __global__ void add() {
    __shared__ int cell[N];
    cell[0] = factor * asker();
    private_total += cell[0] + ask();
}

int main() {
    int value = 100;
    cudaMemcpyToSymbol(factor, &value, sizeof value);
    add<2><<<1, 1>>>();
    cudaMemcpyFromSymbol(&value, private_total, sizeof value);
    std::puts(value == 111 && ask() == 2 && constructions == 1 && greeting.size() == 16 ? "OK" : "WRONG");
}
