// Finds the strongest frequency at each moment of a spectrogram. Each row is one moment.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 64;

__global__ void strongest_column(const float* power, int rows, int columns, int* peaks) {
    const int y = blockIdx.x * blockDim.x + threadIdx.x;
    if (y >= rows) return;
    const float* row = power + y * columns;
    int peak = 0;
    for (int x = 1; x < columns; ++x) {
        if (row[x] > row[peak]) peak = x;
    }
    peaks[y] = peak;
}

void row_peaks(const float* power, int rows, int columns, int* peaks) {
    const size_t row_bytes = columns * sizeof(float);
    float* dev_power;
    size_t pitch;
    int* dev_peaks;
    CUDA_CHECK(cudaMallocPitch(&dev_power, &pitch, row_bytes, rows));
    CUDA_CHECK(cudaMalloc(&dev_peaks, rows * sizeof(int)));
    CUDA_CHECK(cudaMemcpy2D(dev_power, pitch, power, row_bytes, row_bytes, rows, cudaMemcpyHostToDevice));

    strongest_column<<<(rows + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_power, rows, columns, dev_peaks);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(peaks, dev_peaks, rows * sizeof(int), cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(dev_power));
    CUDA_CHECK(cudaFree(dev_peaks));
}

int main() {
    constexpr int kRows = 6, kColumns = 20;
    float rising_whistle[kRows * kColumns] = {};
    for (int y = 0; y < kRows; ++y) rising_whistle[y * kColumns + 2 + 3 * y] = 1;
    int peaks[kRows] = {};
    row_peaks(rising_whistle, kRows, kColumns, peaks);

    int wrong = 0;
    for (int y = 0; y < kRows; ++y) {
        std::printf("Row %d peaks in column %d and should peak in %d\n", y, peaks[y], 2 + 3 * y);
        if (peaks[y] != 2 + 3 * y) ++wrong;
    }
    return wrong == 0 ? 0 : 1;
}
