// Finds the edges in a grey image. The two directions are worked out side by side.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlock = 256;

// The change from each pixel to the one at (dx, dy) from it. It is zero where the image ends.
__global__ void difference(const int* image, int* change, int width, int height, int dx, int dy) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= width * height) return;
    const int x = min(i % width + dx, width - 1), y = min(i / width + dy, height - 1);
    change[i] = image[y * width + x] - image[i];
}

__global__ void combine(const int* across, const int* down, int* edges, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) edges[i] = abs(across[i]) + abs(down[i]);
}

void find_edges(const int* image, int* edges, int width, int height) {
    const int n = width * height;
    const size_t bytes = n * sizeof(int);
    int *dev_image = nullptr, *dev_across = nullptr, *dev_down = nullptr, *dev_edges = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_image, bytes));
    CUDA_CHECK(cudaMalloc(&dev_across, bytes));
    CUDA_CHECK(cudaMalloc(&dev_down, bytes));
    CUDA_CHECK(cudaMalloc(&dev_edges, bytes));
    CUDA_CHECK(cudaMemcpy(dev_image, image, bytes, cudaMemcpyHostToDevice));
    cudaStream_t first, second;
    CUDA_CHECK(cudaStreamCreate(&first));
    CUDA_CHECK(cudaStreamCreate(&second));

    const int blocks = (n + kBlock - 1) / kBlock;
    difference<<<blocks, kBlock, 0, first>>>(dev_image, dev_across, width, height, 1, 0);
    difference<<<blocks, kBlock, 0, second>>>(dev_image, dev_down, width, height, 0, 1);
    // `combine` needs the result of the other stream too.
    cudaEvent_t down_done;
    CUDA_CHECK(cudaEventCreate(&down_done));
    CUDA_CHECK(cudaEventRecord(down_done, second));
    CUDA_CHECK(cudaStreamWaitEvent(first, down_done));
    combine<<<blocks, kBlock, 0, first>>>(dev_across, dev_down, dev_edges, n);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaDeviceSynchronize());

    CUDA_CHECK(cudaMemcpy(edges, dev_edges, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaEventDestroy(down_done));
    CUDA_CHECK(cudaStreamDestroy(first));
    CUDA_CHECK(cudaStreamDestroy(second));
    for (int* array : {dev_image, dev_across, dev_down, dev_edges}) CUDA_CHECK(cudaFree(array));
}

int main() {
    const int width = 512, height = 256;
    std::vector<int> stripes(width * height), edges(width * height);
    for (int i = 0; i < width * height; ++i) stripes[i] = i / width % 2 * 200;
    find_edges(stripes.data(), edges.data(), width, height);

    int wrong = 0;
    for (int i = 0; i < width * height; ++i) wrong += edges[i] != (i / width < height - 1 ? 200 : 0);
    std::printf("%d of %d pixels are wrong\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
