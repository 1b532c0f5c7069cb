// Removes a camera's own glow from a photograph of the night sky.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

__global__ void subtract(float* photo, const float* dark, int width, int height) {
    const int y = blockIdx.x * blockDim.x + threadIdx.x;
    const int x = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const int i = y * width + x;
    photo[i] = fmaxf(photo[i] - dark[i], 0.0f);
}

// `dark` is a picture taken with the lens covered.
void subtract_dark_frame(float* photo, const float* dark, int width, int height) {
    const size_t bytes = sizeof(float) * width * height;
    float *dev_photo = nullptr, *dev_dark = nullptr;
    CUDA_CHECK(cudaMalloc(&dev_photo, bytes));
    CUDA_CHECK(cudaMalloc(&dev_dark, bytes));
    CUDA_CHECK(cudaMemcpy(dev_photo, photo, bytes, cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(dev_dark, dark, bytes, cudaMemcpyHostToDevice));
    const dim3 block(32, 8);
    const dim3 grid((height + block.x - 1) / block.x, (width + block.y - 1) / block.y);
    subtract<<<grid, block>>>(dev_photo, dev_dark, width, height);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(photo, dev_photo, bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(dev_photo));
    CUDA_CHECK(cudaFree(dev_dark));
}

int main() {
    const int width = 640, height = 480;
    std::vector<float> photo(width * height, 100), dark(width * height);
    for (int i = 0; i < width * height; ++i) dark[i] = i % 7;
    subtract_dark_frame(photo.data(), dark.data(), width, height);

    int wrong = 0;
    for (int i = 0; i < width * height; ++i) wrong += photo[i] != 100 - i % 7;
    std::printf("%d of %d pixels are wrong\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
