// Converts the raw values of a CT scan to Hounsfield units, in which air is -1000 and water is 0.
#include <cstdio>
#include <cstdlib>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

__global__ void add_intercept(cudaPitchedPtr volume, int nx, int ny, int intercept) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    const int z = blockIdx.z;
    if (x >= nx || y >= ny) return;
    char* slice = static_cast<char*>(volume.ptr) + z * volume.pitch * ny;
    short* row = reinterpret_cast<short*>(slice + y * volume.pitch);
    row[x] += intercept;
}

void copy_volume(cudaPitchedPtr to, cudaPitchedPtr from, cudaExtent extent, cudaMemcpyKind kind) {
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = to;
    copy.srcPtr = from;
    copy.extent = extent;
    copy.kind = kind;
    CUDA_CHECK(cudaMemcpy3D(&copy));
}

void calibrate_scan(short* voxels, int nx, int ny, int nz, int intercept) {
    // The width of an extent counts bytes; its height and depth count rows and slices.
    const cudaExtent extent = make_cudaExtent(nx * sizeof(short), ny, nz);
    const cudaPitchedPtr host_volume = make_cudaPitchedPtr(voxels, nx * sizeof(short), nx, ny);
    cudaPitchedPtr dev_volume;
    CUDA_CHECK(cudaMalloc3D(&dev_volume, extent));
    copy_volume(dev_volume, host_volume, extent, cudaMemcpyHostToDevice);

    const dim3 block(16, 8);
    const dim3 grid((nx + block.x - 1) / block.x, (ny + block.y - 1) / block.y, nz);
    add_intercept<<<grid, block>>>(dev_volume, nx, ny, intercept);
    CUDA_CHECK(cudaGetLastError());

    copy_volume(host_volume, dev_volume, extent, cudaMemcpyDeviceToHost);
    CUDA_CHECK(cudaFree(dev_volume.ptr));
}

int main() {
    constexpr int kNx = 12, kNy = 5, kNz = 3;
    short water[kNx * kNy * kNz];
    for (short& voxel : water) voxel = 1024;
    calibrate_scan(water, kNx, kNy, kNz, -1024);

    std::printf("The first row should be all zeros:");
    for (int x = 0; x < kNx; ++x) std::printf(" %d", water[x]);
    int wrong = 0;
    for (short voxel : water) {
        if (voxel != 0) ++wrong;
    }
    std::printf("\n%d of %d voxels are wrong\n", wrong, kNx * kNy * kNz);
    return wrong == 0 ? 0 : 1;
}
