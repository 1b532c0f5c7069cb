// Projects points onto the pictures of many cameras: a batch of small matrix products.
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

constexpr int kBlock = 64;
constexpr int kIn = 4;   // x, y, z and 1.
constexpr int kOut = 2;  // Across and down.

__global__ void project(const float* cameras, const float* points, float* pictures, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y, batch = blockIdx.z;
    if (i >= n) return;
    const float* camera = cameras + batch * kOut * kIn;  // The size of one camera's matrix.
    const float* scene = points + batch * kIn * n;
    float* picture = pictures + batch * kOut * n;
    float sum = 0;
    for (int k = 0; k < kIn; ++k) sum += camera[row * kIn + k] * scene[k * n + i];
    picture[row * n + i] = sum;
}

void pose_points(const float* cameras, const float* points, float* pictures, int batches, int n) {
    float* dev_cameras = device_array(batches * kOut * kIn, cameras);
    float* dev_points = device_array(batches * kIn * n, points);
    float* dev_pictures = device_array<float>(batches * kOut * n);
    project<<<dim3((n + kBlock - 1) / kBlock, kOut, batches), kBlock>>>(dev_cameras, dev_points, dev_pictures, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(pictures, dev_pictures, batches * kOut * n * sizeof(float), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_cameras));
    CUDA_CHECK(cudaFree(dev_points));
    CUDA_CHECK(cudaFree(dev_pictures));
}

int main() {
    // One camera looks along z and one along x. Both see the point (1, 2, 3).
    const float cameras[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0};
    const float points[] = {1, 2, 3, 1, 1, 2, 3, 1}, expected[] = {1, 2, 3, 2};
    float pictures[4];
    pose_points(cameras, points, pictures, 2, 1);

    int wrong = 0;
    for (int i = 0; i < 4; ++i) wrong += pictures[i] != expected[i];
    std::printf("%d of %d coordinates are wrong\n", wrong, 4);
    return wrong == 0 ? 0 : 1;
}
