// Adds up a shop's sales for each day.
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

constexpr int kBlock = 128;

// One thread for each sale, and one more for the end.
__global__ void find_starts(const int* day_of, int* starts, int n, int days) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i > n) return;
    const int previous = i == 0 ? -1 : day_of[i - 1];
    const int current = i == n ? days : day_of[i];
    for (int day = previous + 1; day <= current; ++day) starts[day] = i;  // Days with no sales start here too.
}

__global__ void add_sales(const int* starts, const int* amounts, int* takings, int days) {
    const int day = blockIdx.x * blockDim.x + threadIdx.x;
    if (day >= days) return;
    int sum = 0;
    for (int i = starts[day]; i < starts[day + 1]; ++i) sum += amounts[i];
    takings[day] = sum;
}

void daily_takings(const int* day_of, const int* amounts, int* takings, int n, int days) {
    int* dev_day_of = device_array(n, day_of);
    int* dev_amounts = device_array(n, amounts);
    int* dev_starts = device_array<int>(days + 1);
    int* dev_takings = device_array<int>(days);
    find_starts<<<n / kBlock + 1, kBlock>>>(dev_day_of, dev_starts, n, days);
    add_sales<<<(days + kBlock - 1) / kBlock, kBlock>>>(dev_starts, dev_amounts, dev_takings, days);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(takings, dev_takings, days * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_day_of));
    CUDA_CHECK(cudaFree(dev_amounts));
    CUDA_CHECK(cudaFree(dev_starts));
    CUDA_CHECK(cudaFree(dev_takings));
}

int main() {
    const int day_of[] = {0, 0, 2, 2, 3}, amounts[] = {10, 20, 5, 6, 40}, expected[] = {30, 0, 11, 40};
    int takings[4];
    daily_takings(day_of, amounts, takings, 5, 4);

    int wrong = 0;
    for (int day = 0; day < 4; ++day) wrong += takings[day] != expected[day];
    std::printf("%d of %d days are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
