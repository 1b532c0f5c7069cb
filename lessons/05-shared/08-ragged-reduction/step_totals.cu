// Adds up each walker's daily step counts.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// One block for each walker, one thread for each day.
__global__ void sum_days(const int* steps, int* totals, int days) {
    extern __shared__ int sums[];
    const int day = threadIdx.x;
    sums[day] = steps[blockIdx.x * days + day];
    __syncthreads();
    for (int stride = days / 2; stride > 0; stride /= 2) {
        if (day < stride) sums[day] += sums[day + stride];
        __syncthreads();
    }
    if (day == 0) totals[blockIdx.x] = sums[0];
}

// There are at most 1024 days.
void total_steps(const int* steps, int* totals, int walkers, int days) {
    const size_t bytes = sizeof(int) * walkers * days;
    int *dev_steps = nullptr, *dev_totals = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_steps, bytes));
    CUDA_CHECK(cudaMalloc(&dev_totals, walkers * sizeof(int)));
    CUDA_CHECK(cudaMemcpy(dev_steps, steps, bytes, cudaMemcpyHostToDevice));
    sum_days<<<walkers, days, days * sizeof(int)>>>(dev_steps, dev_totals, days);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(totals, dev_totals, walkers * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_steps));
    CUDA_CHECK(cudaFree(dev_totals));
}

int main() {
    bool all_right = true;
    for (int days : {256, 365}) {
        const std::vector<int> steps(days, 10000);
        int total = 0;
        total_steps(steps.data(), &total, 1, days);
        std::printf("%d days: %d steps, expected %d\n", days, total, days * 10000);
        if (total != days * 10000) all_right = false;
    }
    return all_right ? 0 : 1;
}
