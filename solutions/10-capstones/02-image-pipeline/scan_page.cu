// Turns a dim colour photograph of a page into clean black and white, in five stages.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

using Byte = unsigned char;

constexpr int kTile = 16;
constexpr int kLevels = 256;
constexpr int kBlock = kLevels;

// Owns an array in device memory.
template <class T>
class DeviceArray {
public:
    explicit DeviceArray(int n) : bytes_(n * sizeof(T)) { CUDA_CHECK(cudaMalloc(&data_, bytes_)); }
    DeviceArray(const T* values, int n) : DeviceArray(n) {
        CUDA_CHECK(cudaMemcpy(data_, values, bytes_, cudaMemcpyHostToDevice));
    }
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;
    ~DeviceArray() { CUDA_CHECK(cudaFree(data_)); }

    T* data() const { return data_; }
    void copy_to(T* values) const { CUDA_CHECK(cudaMemcpy(values, data_, bytes_, cudaMemcpyDeviceToHost)); }

private:
    T* data_ = nullptr;
    size_t bytes_;
};

int blocks_for(int n) { return (n + kBlock - 1) / kBlock; }
dim3 tiles_for(int width, int height) { return dim3((width + kTile - 1) / kTile, (height + kTile - 1) / kTile); }

__device__ int pixel_x() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int pixel_y() { return blockIdx.y * blockDim.y + threadIdx.y; }

__global__ void weigh_colours(const Byte* rgb, Byte* grey, size_t pitch, int width, int height) {
    const int x = pixel_x(), y = pixel_y();
    if (x >= width || y >= height) return;
    const Byte* pixel = rgb + y * pitch + 3 * x;  // Rows are `pitch` bytes apart.
    grey[y * width + x] = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) / 256;
}

// Stage 1. `rgb` has three bytes for each pixel.
void to_grey(const Byte* rgb, Byte* result, int width, int height) {
    Byte* dev_rgb = nullptr;
    size_t pitch = 0;
    CUDA_CHECK(cudaMallocPitch(&dev_rgb, &pitch, 3 * width, height));
    CUDA_CHECK(cudaMemcpy2D(dev_rgb, pitch, rgb, 3 * width, 3 * width, height, cudaMemcpyHostToDevice));
    const DeviceArray<Byte> grey(width * height);
    weigh_colours<<<tiles_for(width, height), dim3(kTile, kTile)>>>(dev_rgb, grey.data(), pitch, width, height);
    CUDA_CHECK(cudaGetLastError());
    grey.copy_to(result);
    CUDA_CHECK(cudaFree(dev_rgb));
}

// Outside the image, the nearest pixel repeats.
__device__ int clamped(const Byte* image, int x, int y, int width, int height) {
    return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void blur_tiles(const Byte* image, Byte* blurred, int width, int height) {
    __shared__ int tile[kTile + 2][kTile + 2];
    const int x = pixel_x(), y = pixel_y();
    const int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
    // The whole block fills the whole tile, so the corners of the halo are loaded too.
    for (int cell = threadIdx.y * kTile + threadIdx.x; cell < (kTile + 2) * (kTile + 2); cell += kTile * kTile) {
        const int row = cell / (kTile + 2), column = cell % (kTile + 2);
        tile[row][column] = clamped(image, x - tx + column, y - ty + row, width, height);
    }
    __syncthreads();

    if (x >= width || y >= height) return;
    int sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) sum += tile[ty + dy][tx + dx];
    }
    blurred[y * width + x] = sum / 9;
}

// Stage 2. Each pixel becomes the mean of a 3 by 3 window, which removes specks.
void blur(const Byte* image, Byte* result, int width, int height) {
    const DeviceArray<Byte> sharp(image, width * height), blurred(width * height);
    blur_tiles<<<tiles_for(width, height), dim3(kTile, kTile)>>>(sharp.data(), blurred.data(), width, height);
    CUDA_CHECK(cudaGetLastError());
    blurred.copy_to(result);
}

// A block has one thread for each level.
__global__ void count_levels(const Byte* image, int* counts, int n) {
    __shared__ int block_counts[kLevels];
    const int t = threadIdx.x, i = pixel_x();
    block_counts[t] = 0;
    __syncthreads();
    if (i < n) atomicAdd(&block_counts[image[i]], 1);
    __syncthreads();  // Other threads may still be counting this level.
    atomicAdd(&counts[t], block_counts[t]);
}

// Stage 3. Counts the pixels at each of the 256 levels.
void histogram(const Byte* image, int* result, int n) {
    const DeviceArray<Byte> pixels(image, n);
    const DeviceArray<int> counts(kLevels);
    CUDA_CHECK(cudaMemset(counts.data(), 0, kLevels * sizeof(int)));
    count_levels<<<blocks_for(n), kLevels>>>(pixels.data(), counts.data(), n);
    CUDA_CHECK(cudaGetLastError());
    counts.copy_to(result);
}

__global__ void stretch_levels(Byte* image, int n, int low, int high) {
    const int i = pixel_x();
    if (i >= n) return;
    const int level = min(max(image[i], low), high);
    image[i] = 255 * (level - low) / (high - low);  // Integer division comes last.
}

// Stage 4. Spreads the levels from `low` to `high` evenly over 0 to 255.
void stretch(Byte* image, int n, int low, int high) {
    const DeviceArray<Byte> pixels(image, n);
    stretch_levels<<<blocks_for(n), kBlock>>>(pixels.data(), n, low, high);
    CUDA_CHECK(cudaGetLastError());
    pixels.copy_to(image);
}

__global__ void black_or_white(Byte* image, int n, int cut) {
    const int i = pixel_x();
    if (i < n) image[i] = image[i] < cut ? 0 : 255;
}

// Stage 5. Levels below `cut` become black, and the others white.
void threshold(Byte* image, int n, int cut) {
    const DeviceArray<Byte> pixels(image, n);
    black_or_white<<<blocks_for(n), kBlock>>>(pixels.data(), n, cut);
    CUDA_CHECK(cudaGetLastError());
    pixels.copy_to(image);
}

std::vector<Byte> clean_page(const std::vector<Byte>& rgb, int width, int height) {
    const int n = width * height;
    std::vector<Byte> grey(n), page(n);
    to_grey(rgb.data(), grey.data(), width, height);
    blur(grey.data(), page.data(), width, height);

    std::vector<int> counts(kLevels);
    histogram(page.data(), counts.data(), n);
    int low = 0, high = kLevels - 1;
    while (low < high && counts[low] == 0) ++low;
    while (high > low && counts[high] == 0) --high;

    if (low < high) stretch(page.data(), n, low, high);
    threshold(page.data(), n, 128);
    return page;
}

// The test page has upright bars, five pixels wide.
bool is_ink(int x) { return x / 5 % 2 == 1; }

int main() {
    const int width = 60, height = 20;
    std::vector<Byte> rgb(3 * width * height);
    for (int i = 0; i < 3 * width * height; ++i) rgb[i] = is_ink(i / 3 % width) ? 30 : 180;
    const std::vector<Byte> page = clean_page(rgb, width, height);

    int wrong = 0;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int level = page[y * width + x];
            std::putchar(level == 0 ? '#' : level == 255 ? '.' : '?');
            wrong += level != (is_ink(x) ? 0 : 255);
        }
        std::putchar('\n');
    }
    std::printf("%d of %d pixels are wrong\n", wrong, width * height);
    return wrong == 0 ? 0 : 1;
}
