// Measures a route through a list of points, in one launch.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 128;

// Each block adds up its own legs. The block that finishes last adds up the blocks.
__global__ void sum_legs(const float2* points, float* partial, unsigned* finished, float* length, int n) {
    __shared__ float legs[kBlock];
    const int t = threadIdx.x;
    const int i = blockIdx.x * kBlock + t;
    legs[t] = i + 1 < n ? hypotf(points[i + 1].x - points[i].x, points[i + 1].y - points[i].y) : 0.0f;
    __syncthreads();
    for (int stride = kBlock / 2; stride > 0; stride /= 2) {
        if (t < stride) legs[t] += legs[t + stride];
        __syncthreads();
    }
    if (t != 0) return;

    partial[blockIdx.x] = legs[0];
    if (atomicAdd(finished, 1) == gridDim.x - 1) {
        float sum = 0;
        for (unsigned block = 0; block < gridDim.x; ++block) sum += partial[block];
        *length = sum;
    }
}

// `coordinates` holds x and y for each of the n points.
float route_length(const float* coordinates, int n) {
    const int blocks = (n + kBlock - 1) / kBlock;
    float2* dev_points = nullptr;
    float *dev_partial = nullptr, *dev_length = nullptr;
    unsigned* dev_finished = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_points, n * sizeof(float2)));
    CUDA_CHECK(cudaMalloc(&dev_partial, blocks * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&dev_length, sizeof(float)));
    CUDA_CHECK(cudaMalloc(&dev_finished, sizeof(unsigned)));
    CUDA_CHECK(cudaMemcpy(dev_points, coordinates, n * sizeof(float2), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(dev_finished, 0, sizeof(unsigned)));
    sum_legs<<<blocks, kBlock>>>(dev_points, dev_partial, dev_finished, dev_length, n);
    CUDA_CHECK(cudaGetLastError());
    float length = 0;
    CUDA_CHECK(cudaMemcpy(&length, dev_length, sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_points));
    CUDA_CHECK(cudaFree(dev_partial));
    CUDA_CHECK(cudaFree(dev_length));
    CUDA_CHECK(cudaFree(dev_finished));
    return length;
}

int main() {
    const int n = 50001;
    std::vector<float> zigzag(2 * n);
    for (int i = 0; i < n; ++i) {
        zigzag[2 * i] = 3.0f * i;
        zigzag[2 * i + 1] = 4.0f * (i % 2);
    }
    const float length = route_length(zigzag.data(), n);
    std::printf("the route is %.0f m long, expected 250000\n", length);
    return length > 249999 && length < 250001 ? 0 : 1;
}
