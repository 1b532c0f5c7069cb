// Works out each worker's pay for a week.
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

constexpr int kBlock = 256;

struct Worker {
    int id, hours, rate, team;
    char name[16];
};

__global__ void find_pay(const Worker* workers, int* pay, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) pay[i] = workers[i].hours * workers[i].rate;
}

void weekly_pay(const Worker* workers, int* pay, int n) {
    Worker* dev_workers = device_array(n, workers);
    int* dev_pay = device_array<int>(n);
    find_pay<<<(n + kBlock - 1) / kBlock, kBlock>>>(dev_workers, dev_pay, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pay, dev_pay, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_workers));
    CUDA_CHECK(cudaFree(dev_pay));
}

int main() {
    const int n = 4096;
    std::vector<Worker> workers(n);
    for (int i = 0; i < n; ++i) workers[i] = {i, 20 + i % 20, 1500, i / 8, {}};
    std::vector<int> pay(n);
    weekly_pay(workers.data(), pay.data(), n);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += pay[i] != (20 + i % 20) * 1500;
    std::printf("%d of %d wages are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
