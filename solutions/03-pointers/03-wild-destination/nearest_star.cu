// Finds the star that is nearest to the Sun. The GPU measures and the host compares.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 256;

__global__ void measure(const float* xyz, float* squares, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float x = xyz[3 * i], y = xyz[3 * i + 1], z = xyz[3 * i + 2];
    squares[i] = x * x + y * y + z * z;
}

// `xyz` holds three coordinates for each star. Returns the index of the nearest.
int nearest_star(const float* xyz, int n) {
    // cudaMemcpy allocates nothing: the host must provide room for the results.
    float* squares = new float[n];
    float *dev_xyz, *dev_squares;
    CUDA_CHECK(cudaMalloc(&dev_xyz, 3 * n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&dev_squares, n * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(dev_xyz, xyz, 3 * n * sizeof(float), cudaMemcpyHostToDevice));

    measure<<<(n + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_xyz, dev_squares, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(squares, dev_squares, n * sizeof(float), cudaMemcpyDeviceToHost));

    int nearest = 0;
    for (int i = 1; i < n; ++i) {
        if (squares[i] < squares[nearest]) nearest = i;
    }

    CUDA_CHECK(cudaFree(dev_xyz));
    CUDA_CHECK(cudaFree(dev_squares));
    delete[] squares;
    return nearest;
}

int main() {
    const char* names[] = {"Sirius", "Vega", "Proxima Centauri"};
    const float light_years[] = {-1.6f, 8.1f, -2.5f, 3.1f, -19.3f, 15.7f, -1.5f, -1.2f, -3.8f};
    const int nearest = nearest_star(light_years, 3);

    std::printf("The nearest is %s and should be %s\n", names[nearest], names[2]);
    return nearest == 2 ? 0 : 1;
}
