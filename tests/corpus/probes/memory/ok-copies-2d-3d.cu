// Probes 2D and 3D copies and memsets of parts of pitched memory, with offsets on both sides.
#include "../try.h"

__global__ void addDepth(cudaPitchedPtr v) {
    ((char*)v.ptr)[(blockIdx.x * v.ysize + threadIdx.y) * v.pitch + threadIdx.x] += 10 * blockIdx.x;
}
static char h[3][4][5];
static void show(const char* name) {
    printf("%s:", name);
    for (int i = 0; i < 60; i++) printf(" %d", h[i / 20][i / 5 % 4][i % 5]);
    puts("");
}
int main() {
    for (int i = 0; i < 60; i++) h[i / 20][i / 5 % 4][i % 5] = i;
    char* plane;
    size_t pitch;
    cudaMallocPitch(&plane, &pitch, 5, 4);
    TRY(cudaMemcpy2D(plane, pitch, h[1], 5, 5, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemset2DAsync(plane + pitch + 1, pitch, 0x1ff, 2, 2));
    TRY(cudaMemcpy2DAsync(plane + 4, pitch, plane, pitch, 1, 4, cudaMemcpyDefault));
    TRY(cudaMemcpy2D(h[2], 5, plane, pitch, 5, 4, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy2D(h[0], 2, h[1], 5, 1, 4, cudaMemcpyHostToHost));
    show("plane");
    cudaPitchedPtr volume, host = make_cudaPitchedPtr(h, 5, 5, 4);
    cudaMalloc3D(&volume, make_cudaExtent(5, 4, 3));
    TRY(cudaMemset3D(volume, 1, make_cudaExtent(5, 4, 3)));
    TRY(cudaMemset3DAsync(volume, 2, make_cudaExtent(2, 3, 2)));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = host;
    in.srcPos = make_cudaPos(1, 0, 0);
    in.dstPtr = volume;
    in.dstPos = make_cudaPos(3, 2, 1);
    in.extent = make_cudaExtent(2, 2, 2);
    in.kind = cudaMemcpyHostToDevice;
    TRY(cudaMemcpy3DAsync(&in));
    addDepth<<<3, dim3(5, 4)>>>(volume);
    out.srcPtr = volume;
    out.dstPtr = host;
    out.extent = make_cudaExtent(5, 4, 3);
    out.kind = cudaMemcpyDeviceToHost;
    TRY(cudaMemcpy3D(&out));
    show("volume");
    cudaFree(plane);
    cudaFree(volume.ptr);
    return 0;
}
