// Convolves an image with a 5 by 5 mask.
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

constexpr int kRadius = 2;
constexpr int kSide = 2 * kRadius + 1;
constexpr int kOutside = 9;
constexpr int kBias = 4;

constexpr int kTile = 16;
constexpr int kPadded = kTile + 2 * kRadius;

__constant__ int weights[kSide][kSide];

__global__ void convolve_tiles(const int* image, int* result, int width, int height) {
    __shared__ int tile[kPadded][kPadded];
    const int left = blockIdx.x * kTile, top = blockIdx.y * kTile;
    for (int cell = threadIdx.y * kTile + threadIdx.x; cell < kPadded * kPadded; cell += kTile * kTile) {
        const int x = left + cell % kPadded - kRadius, y = top + cell / kPadded - kRadius;
        const bool is_inside = x >= 0 && x < width && y >= 0 && y < height;
        tile[cell / kPadded][cell % kPadded] = is_inside ? image[y * width + x] : kOutside;
    }
    __syncthreads();

    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x >= width || y >= height) return;
    int sum = kBias;
    for (int dy = 0; dy < kSide; ++dy) {
        for (int dx = 0; dx < kSide; ++dx) sum += weights[dy][dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
    }
    result[y * width + x] = sum;
}

void convolve(const int* image, const int* mask, int* result, int width, int height) {
    int* dev_image = device_array(width * height, image);
    int* dev_result = device_array<int>(width * height);
    CUDA_CHECK(cudaMemcpyToSymbol(weights, mask, sizeof(weights)));
    const dim3 grid((width + kTile - 1) / kTile, (height + kTile - 1) / kTile);
    convolve_tiles<<<grid, dim3(kTile, kTile)>>>(dev_image, dev_result, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(result, dev_result, width * height * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_result));
}

int main() {
    const int width = 40, height = 20, n = width * height;
    int mask[kSide * kSide] = {};
    mask[kRadius * kSide + kRadius + 1] = 1;  // Takes the pixel to the right.
    std::vector<int> image(n), result(n);
    for (int i = 0; i < n; ++i) image[i] = i;
    convolve(image.data(), mask, result.data(), width, height);

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += result[i] != kBias + (i % width == width - 1 ? kOutside : i + 1);
    std::printf("%d of %d pixels are wrong\n", wrong, n);
    return wrong == 0 ? 0 : 1;
}
