// Device code that reaches for the host's side. Each marked line alone makes nvcc refuse the file.
#include <algorithm>
#include <array>
#include <iostream>
#include <vector>

struct Counter {
    int value;
    int get() const { return value; }
};
struct Built {
    Built() {}
};
constexpr int doubled(int x) { return 2 * x; }
int declared_elsewhere(int);
const int kWeights[3] = {1, 2, 1};
static float scale = 2;
int host_seed() { return 4; }

__global__ void libc(int* out, const char* text) {
    out[0] = rand();           // refused: calls `rand`
    out[1] = strlen(text);     // refused: calls `strlen`
    out[2] = sqrt(out[0]);     // refused: only floats, or only doubles
    puts(text);                // refused: printf
    fprintf(stderr, "%d", 1);  // refused: calls `fprintf`
    if (out[0]) exit(1);       // refused: calls `exit`
    cudaMemset(out, 0, 4);     // refused: calls `cudaMemset`
}

__global__ void library(int* out, std::array<int, 2> pair) {
    out[0] = std::min(out[0], out[1]);  // refused: without `std::`
    std::swap(out[0], out[1]);          // refused: calls `std::swap`
    out[2] = pair[out[0]];              // refused: std::array
    std::cout << out[0];                // refused: printf
    { std::vector<int> list(4); }       // refused: std::vector
}

__device__ int own(Counter counter, int i) {
    i += counter.get();                 // refused: calls `Counter::get`
    Built built;                        // refused: calls `Built::Built`
    i += doubled(i);                    // refused: calls `doubled`
    i += declared_elsewhere(i);         // refused: calls `declared_elsewhere`
    i += [] { return host_seed(); }();  // refused: calls `host_seed`
    return i;
}

__global__ void variables(float* out) {
    out[0] = scale;                  // refused: uses `scale`
    out[1] = kWeights[threadIdx.x];  // refused: uses `kWeights`
}

template <class Action>
__global__ void apply(Action action) {
    action();
}

__device__ int seed = host_seed();  // refused: not a constant
__constant__ float table[20000];    // refused: 64 KiB

int main() {
    apply<<<1, 1>>>([] {});  // refused: this lambda
}
