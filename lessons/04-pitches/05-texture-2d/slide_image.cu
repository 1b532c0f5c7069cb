// Steadies a video frame by sliding it a fraction of a pixel. A texture does the interpolation.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

__global__ void resample(cudaTextureObject_t image, float* moved, int width, int height, float dx, float dy) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    moved[y * width + x] = tex2D<float>(image, x - dx, y - dy);
}

cudaTextureObject_t make_texture(float* dev_image, size_t pitch, int width, int height) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = dev_image;
    resource.res.pitch2D.desc = cudaCreateChannelDesc<float>();
    resource.res.pitch2D.width = width;
    resource.res.pitch2D.height = height;
    resource.res.pitch2D.pitchInBytes = pitch;

    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = cudaAddressModeClamp;
    sampling.addressMode[1] = cudaAddressModeClamp;
    sampling.filterMode = cudaFilterModeLinear;

    cudaTextureObject_t image;
    CUDA_CHECK(cudaCreateTextureObject(&image, &resource, &sampling, nullptr));
    return image;
}

void slide_image(const float* image, float* moved, int width, int height, float dx, float dy) {
    const size_t row_bytes = width * sizeof(float);
    float *dev_image, *dev_moved;
    size_t pitch;
    CUDA_CHECK(cudaMallocPitch(&dev_image, &pitch, row_bytes, height));
    CUDA_CHECK(cudaMalloc(&dev_moved, row_bytes * height));
    CUDA_CHECK(cudaMemcpy2D(dev_image, pitch, image, row_bytes, row_bytes, height, cudaMemcpyHostToDevice));
    const cudaTextureObject_t source = make_texture(dev_image, pitch, width, height);

    const dim3 block(16, 16);
    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    resample<<<grid, block>>>(source, dev_moved, width, height, dx, dy);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(moved, dev_moved, row_bytes * height, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaDestroyTextureObject(source));
    CUDA_CHECK(cudaFree(dev_image));
    CUDA_CHECK(cudaFree(dev_moved));
}

int main() {
    constexpr int kSide = 4;
    float dot[kSide * kSide] = {}, moved[kSide * kSide] = {};
    dot[kSide + 1] = 100;
    slide_image(dot, moved, kSide, kSide, 0, 0);

    int wrong = 0;
    for (int i = 0; i < kSide * kSide; ++i) {
        std::printf("%4g%s", moved[i], i % kSide == kSide - 1 ? "\n" : "");
        if (moved[i] != dot[i]) ++wrong;
    }
    std::printf("Sliding a dot by (0, 0) changed %d pixels\n", wrong);
    return wrong == 0 ? 0 : 1;
}
