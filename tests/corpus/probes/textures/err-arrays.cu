// Probes arrays, textures and surfaces given bad formats, sizes, handles and directions.
#include "../try.h"

static cudaError_t allocate(int x, int y, int z, int w, int kind, cudaExtent extent = {4, 4, 0}, unsigned flags = 0) {
    cudaChannelFormatDesc format = {x, y, z, w, cudaChannelFormatKind(kind)};
    cudaArray_t array;
    cudaError_t e = cudaMalloc3DArray(&array, &format, extent, flags);
    if (e == cudaSuccess) cudaFreeArray(array);
    return e;
}
static cudaError_t linear(void* p, size_t size, cudaChannelFormatDesc format, int filter = 0, int read = 0) {
    cudaResourceDesc r = {};
    r.resType = cudaResourceTypeLinear;
    r.res.linear = {p, format, size};
    cudaTextureDesc t = {};
    t.filterMode = cudaTextureFilterMode(filter);
    t.readMode = cudaTextureReadMode(read);
    cudaTextureObject_t object;
    return cudaCreateTextureObject(&object, &r, &t, nullptr);
}
int main() {
    TRY(allocate(8, 0, 0, 0, 2));
    TRY(allocate(16, 16, 0, 0, 2));
    TRY(allocate(64, 0, 0, 0, 2));
    TRY(allocate(8, 16, 0, 0, 0));
    TRY(allocate(0, 0, 0, 0, 3));
    TRY(allocate(8, 0, 0, 0, 0, {0, 4, 0}));
    TRY(allocate(8, 0, 0, 0, 0, {4, 0, 4}));
    TRY(allocate(8, 0, 0, 0, 0, {4, 0, 4}, cudaArrayLayered));
    TRY(allocate(8, 0, 0, 0, 0, {4, 4, 0}, cudaArrayLayered));
    TRY(allocate(8, 0, 0, 0, 0, {4, 4, 20000}));
    TRY(allocate(8, 0, 0, 0, 0, {4, 4, 0}, 0x1000));
    static char host[4096];
    char* d;
    cudaMalloc(&d, 1024);
    cudaMemset(d, 0, 1024);
    cudaChannelFormatDesc real = cudaCreateChannelDesc<float>(), whole = cudaCreateChannelDesc<int>();
    TRY(linear(nullptr, 64, real));
    TRY(linear(host, 64, real));
    TRY(linear(d + 4, 64, real));
    TRY(linear(d, 0, real));
    TRY(linear(d, 2048, real));
    TRY(linear(d, 64, real, 1));
    TRY(linear(d, 64, real, 0, 1));
    TRY(linear(d, 64, whole, 0, 1));
    TRY(linear(d, 64, cudaCreateChannelDesc<double>()));
    cudaArray_t array;
    cudaMallocArray(&array, &real, 4, 4);
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDefault));
    TRY(cudaMemcpy2DToArray(array, 0, 0, d, 16, 16, 4, cudaMemcpyDeviceToDevice));
    TRY(cudaMemcpy2DToArray(array, 2, 0, host, 16, 8, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2DToArray(array, 0, 0, host, 16, 6, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2DToArray(nullptr, 0, 0, host, 16, 16, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2DFromArray(host, 16, array, 0, 0, 16, 4, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyToArray(array, 0, 0, host, 68, cudaMemcpyHostToDevice));
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(host, 64, 16, 4);
    copy.dstArray = array;
    copy.kind = cudaMemcpyHostToDevice;
    TRY((copy.extent = {4, 4, 1}, cudaMemcpy3D(&copy)));
    TRY((copy.extent = {16, 4, 1}, cudaMemcpy3D(&copy)));
    TRY((copy.extent = {4, 4, 2}, cudaMemcpy3D(&copy)));
    TRY((copy.extent = {4, 4, 1}, copy.dstPtr = make_cudaPitchedPtr(d, 64, 16, 4), cudaMemcpy3D(&copy)));
    cudaResourceDesc r = {};
    cudaSurfaceObject_t surface;
    cudaTextureObject_t texture;
    cudaTextureDesc t = {};
    TRY(cudaCreateTextureObject(&texture, &r, &t, nullptr));
    r.res.array.array = array;
    TRY(cudaCreateTextureObject(&texture, &r, nullptr, nullptr));
    TRY(cudaCreateSurfaceObject(&surface, &r));
    TRY(cudaDestroyTextureObject(0));
    TRY(cudaDestroySurfaceObject(0));
    TRY(cudaFreeArray(nullptr));
    TRY(cudaFreeArray(array));
    cudaFree(d);
    return 0;
}
