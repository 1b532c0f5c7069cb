// Computes the area of a polygon with the shoelace formula, one thread for each edge.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

__global__ void cross_products(const double* x, const double* y, double* terms, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int next = (i + 1) % n;
    terms[i] = x[i] * y[next] - x[next] * y[i];
}

double polygon_area(const double* x, const double* y, int n) {
    const size_t bytes = n * sizeof(double);
    double *dev_x, *dev_y, *terms;
    CUDA_CHECK(cudaMalloc(&dev_x, bytes));
    CUDA_CHECK(cudaMalloc(&dev_y, bytes));
    CUDA_CHECK(cudaMalloc(&terms, bytes));
    CUDA_CHECK(cudaMemcpy(dev_x, x, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_y, y, bytes, cudaMemcpyHostToDevice));

    cross_products<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_x, dev_y, terms, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    // The host may hold a device address, but only a copy can bring it the data.
    std::vector<double> host_terms(n);
    CUDA_CHECK(cudaMemcpy(host_terms.data(), terms, bytes, cudaMemcpyDeviceToHost));
    double sum = 0;
    for (int i = 0; i < n; ++i) sum += host_terms[i];

    CUDA_CHECK(cudaFree(dev_x));
    CUDA_CHECK(cudaFree(dev_y));
    CUDA_CHECK(cudaFree(terms));
    return std::fabs(sum) / 2;
}

int main() {
    const double x[] = {0, 4, 4, 2, 0};
    const double y[] = {0, 0, 3, 5, 3};
    const double area = polygon_area(x, y, 5);

    std::printf("The gable's area is %g and should be 16\n", area);
    return area == 16 ? 0 : 1;
}
