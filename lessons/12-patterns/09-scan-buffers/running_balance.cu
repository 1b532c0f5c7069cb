// Turns the daily payments of some accounts into their running balances.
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

constexpr int kMostDays = 366;

__global__ void scan_days(const int* payments, int* balances) {
    __shared__ int buffers[2][kMostDays];
    const int day = threadIdx.x, days = blockDim.x;
    int source = 0;
    buffers[source][day] = payments[blockIdx.x * days + day];
    __syncthreads();
    for (int stride = 1; stride < days; stride *= 2) {
        const int target = 1 - source;
        if (day >= stride) buffers[target][day] = buffers[source][day] + buffers[source][day - stride];
        __syncthreads();
        source = target;
    }
    balances[blockIdx.x * days + day] = buffers[source][day];
}

void running_balances(const int* payments, int* balances, int accounts, int days) {
    int* dev_payments = device_array(accounts * days, payments);
    int* dev_balances = device_array<int>(accounts * days);
    scan_days<<<accounts, days>>>(dev_payments, dev_balances);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(balances, dev_balances, accounts * days * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_payments));
    CUDA_CHECK(cudaFree(dev_balances));
}

int main() {
    const int days = 31;
    const std::vector<int> payments(days, 10);
    std::vector<int> balances(days);
    running_balances(payments.data(), balances.data(), 1, days);

    int wrong = 0;
    for (int day = 0; day < days; ++day) wrong += balances[day] != 10 * (day + 1);
    std::printf("%d of %d balances are wrong\n", wrong, days);
    return wrong == 0 ? 0 : 1;
}
