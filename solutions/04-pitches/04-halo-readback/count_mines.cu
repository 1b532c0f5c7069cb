// Minesweeper in 3D: counts the mines among the six cells that touch each cell.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

constexpr int kBlockSize = 128;

// Both arrays have a halo one cell thick, so that a cell at the edge needs no special case.
__global__ void add_neighbours(const int* mines, int* counts, int nx, int ny, int nz) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= nx * ny * nz) return;
    const int x = i % nx, y = i / nx % ny, z = i / (nx * ny);
    const int row = nx + 2, slice = row * (ny + 2);
    const int at = (z + 1) * slice + (y + 1) * row + (x + 1);
    counts[at] =
        mines[at - 1] + mines[at + 1] + mines[at - row] + mines[at + row] + mines[at - slice] + mines[at + slice];
}

void count_mines(const int* mines, int* counts, int nx, int ny, int nz) {
    const size_t row_bytes = nx * sizeof(int);
    const size_t padded_row_bytes = (nx + 2) * sizeof(int);
    const size_t padded_bytes = padded_row_bytes * (ny + 2) * (nz + 2);
    int *dev_mines, *dev_counts;
    CUDA_CHECK(cudaMalloc(&dev_mines, padded_bytes));
    CUDA_CHECK(cudaMalloc(&dev_counts, padded_bytes));
    CUDA_CHECK(cudaMemset(dev_mines, 0, padded_bytes));
    CUDA_CHECK(cudaMemset(dev_counts, 0, padded_bytes));

    cudaMemcpy3DParms upload = {};
    upload.srcPtr = make_cudaPitchedPtr(const_cast<int*>(mines), row_bytes, nx, ny);
    upload.dstPtr = make_cudaPitchedPtr(dev_mines, padded_row_bytes, nx + 2, ny + 2);
    upload.dstPos = make_cudaPos(sizeof(int), 1, 1);
    upload.extent = make_cudaExtent(row_bytes, ny, nz);
    upload.kind = cudaMemcpyHostToDevice;
    CUDA_CHECK(cudaMemcpy3D(&upload));

    add_neighbours<<<(nx * ny * nz + kBlockSize - 1) / kBlockSize, kBlockSize>>>(dev_mines, dev_counts, nx, ny, nz);
    CUDA_CHECK(cudaGetLastError());

    // The interior is not contiguous, so the way back needs a 3D copy too.
    cudaMemcpy3DParms download = {};
    download.srcPtr = make_cudaPitchedPtr(dev_counts, padded_row_bytes, nx + 2, ny + 2);
    download.srcPos = upload.dstPos;
    download.dstPtr = make_cudaPitchedPtr(counts, row_bytes, nx, ny);
    download.extent = upload.extent;
    download.kind = cudaMemcpyDeviceToHost;
    CUDA_CHECK(cudaMemcpy3D(&download));

    CUDA_CHECK(cudaFree(dev_mines));
    CUDA_CHECK(cudaFree(dev_counts));
}

int main() {
    constexpr int kNx = 4, kNy = 3, kNz = 2, kCells = kNx * kNy * kNz;
    const int expected[kCells] = {0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0};
    int mines[kCells] = {}, counts[kCells] = {};
    mines[kNx + 1] = 1;
    count_mines(mines, counts, kNx, kNy, kNz);

    int wrong = 0;
    for (int i = 0; i < kCells; ++i) {
        if (counts[i] != expected[i]) ++wrong;
    }
    std::printf("%d of %d counts are wrong\n", wrong, kCells);
    return wrong == 0 ? 0 : 1;
}
