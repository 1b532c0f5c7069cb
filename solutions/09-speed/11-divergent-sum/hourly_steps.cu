// Adds up a step counter's readings, 256 at a time.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kSpell = 256;

__global__ void add_spell(const int* steps, int* totals, int n) {
    __shared__ int sums[kSpell];
    const int t = threadIdx.x, i = blockIdx.x * kSpell + t;
    sums[t] = i < n ? steps[i] : 0;
    for (int gap = kSpell / 2; gap > 0; gap /= 2) {
        __syncthreads();
        if (t < gap) sums[t] += sums[t + gap];
    }
    if (t == 0) totals[blockIdx.x] = sums[0];
}

// There is one total for each spell. The last spell may be short.
void steps_in_spells(const int* steps, int* totals, int n) {
    const int spells = (n + kSpell - 1) / kSpell;
    int* dev_steps = device_array(n, steps);
    int* dev_totals = device_array<int>(spells);
    add_spell<<<spells, kSpell>>>(dev_steps, dev_totals, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(totals, dev_totals, spells * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_steps));
    CUDA_CHECK(cudaFree(dev_totals));
}

int main() {
    const std::vector<int> steps(4 * kSpell, 3);
    std::vector<int> totals(4);
    steps_in_spells(steps.data(), totals.data(), 4 * kSpell);
    std::printf("the last spell has %d steps, and should have %d\n", totals[3], 3 * kSpell);
    return totals[3] == 3 * kSpell ? 0 : 1;
}
