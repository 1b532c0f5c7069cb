// Probes 3D and layered arrays, copies to and from them, filtering in three dimensions, gathers and surfaces.
#include <cuda_fp16.h>
#include "../try.h"

__global__ void volume(cudaTextureObject_t point, cudaTextureObject_t linear, cudaTextureObject_t layered) {
    for (float at : {-1.0f, 0.5f, 0.75f, 1.25f, 2.0f, 9.0f})
        printf("%g: %g %g %g\n", at, tex3D<float>(point, at, 1.5f, at), tex3D<float>(linear, at, 1.25f, at),
               tex2DLayered<float>(layered, at, 1.0f, int(at)));
}
__global__ void colours(cudaTextureObject_t whole, cudaTextureObject_t unit) {
    char4 c = tex2D<char4>(whole, 1, 0), outside = tex2D<char4>(whole, -1, 0), g = tex2Dgather<char4>(whole, 1, 1, 1);
    float4 f = tex2D<float4>(unit, 0.5f, 0.5f), border = tex2D<float4>(unit, -3, 0.5f);
    printf("%d %d %d %d, outside %d, gather %d %d %d %d\n", c.x, c.y, c.z, c.w, outside.x, g.x, g.y, g.z, g.w);
    printf("%.9g %.9g %.9g %.9g, border %.3g %.3g\n", f.x, f.y, f.z, f.w, border.x, border.y);
}
__global__ void halves(cudaTextureObject_t t) {
    float4 wide = tex1Dfetch<float4>(t, 1);
    printf("%g, past the end %g %g, as four %g %g %g\n", tex1Dfetch<float>(t, 1), tex1Dfetch<float>(t, 2),
           tex1Dfetch<float>(t, -1), wide.x, wide.y, wide.w);
}
__global__ void paint(cudaSurfaceObject_t s) {
    float v;
    surf3Dread(&v, s, threadIdx.x * 4, threadIdx.y, 1);
    surf3Dwrite(-v, s, threadIdx.x * 4, threadIdx.y, 0);
}
__global__ void edges(cudaSurfaceObject_t s) {
    surf3Dwrite(7.0f, s, 400, 0, 0, cudaBoundaryModeZero);
    printf("clamp %g zero %g\n", surf3Dread<float>(s, 400, -1, 1, cudaBoundaryModeClamp),
           surf3Dread<float>(s, 400, 0, 1, cudaBoundaryModeZero));
}
static cudaResourceDesc over(cudaArray_t array) {
    cudaResourceDesc r = {};
    r.res.array.array = array;
    return r;
}
static cudaTextureObject_t make(cudaResourceDesc r, int filter, int read = 0, int mode = cudaAddressModeClamp) {
    cudaTextureDesc t = {};
    t.filterMode = cudaTextureFilterMode(filter);
    t.readMode = cudaTextureReadMode(read);
    for (auto& m : t.addressMode) m = cudaTextureAddressMode(mode);
    if (read) t.borderColor[0] = 1;
    cudaTextureObject_t object = 0;
    cudaCreateTextureObject(&object, &r, &t, nullptr);
    return object;
}
int main() {
    float h[2][3][4], back[2][3][4] = {};
    for (int i = 0; i < 24; i++) h[i / 12][i / 4 % 3][i % 4] = i * i;
    cudaChannelFormatDesc real = cudaCreateChannelDesc<float>(), bytes = cudaCreateChannelDesc<char4>(), seen;
    cudaArray_t cube, layers, picture, second;
    cudaExtent extent = make_cudaExtent(4, 3, 2);
    cudaMalloc3DArray(&cube, &real, extent, cudaArraySurfaceLoadStore);
    cudaMalloc3DArray(&layers, &real, extent, cudaArrayLayered);
    cudaMemcpy3DParms in = {}, across = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(h, 16, 4, 3);
    in.dstArray = cube;
    in.extent = extent;
    in.kind = cudaMemcpyHostToDevice;
    across.srcArray = cube;
    across.dstArray = layers;
    across.extent = extent;
    across.kind = cudaMemcpyDeviceToDevice;
    TRY(cudaMemcpy3D(&in));
    TRY(cudaMemcpy3D(&across));
    volume<<<1, 1>>>(make(over(cube), 0), make(over(cube), 1), make(over(layers), 1));
    cudaResourceDesc r = over(cube);
    cudaSurfaceObject_t surface;
    TRY(cudaCreateSurfaceObject(&surface, &r));
    paint<<<1, dim3(4, 3)>>>(surface);
    edges<<<1, 1>>>(surface);
    out.srcArray = cube;
    out.srcPos = make_cudaPos(1, 1, 0);
    out.dstPtr = make_cudaPitchedPtr(back, 16, 4, 3);
    out.dstPos = make_cudaPos(1, 0, 0);
    out.extent = make_cudaExtent(2, 2, 2);
    out.kind = cudaMemcpyDeviceToHost;
    TRY(cudaMemcpy3D(&out));
    for (int i = 0; i < 24; i++) printf("%g ", back[i / 12][i / 4 % 3][i % 4]);
    unsigned flags;
    TRY(cudaArrayGetInfo(&seen, &extent, &flags, layers));
    printf("%d %zu %zu %zu %u\n", seen.x, extent.width, extent.height, extent.depth, flags);

    signed char pixels[16] = {-128, -127, 64, 127, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, copied[16] = {};
    cudaMallocArray(&picture, &bytes, 2, 2, cudaArrayTextureGather);
    cudaMallocArray(&second, &bytes, 2, 2);
    TRY(cudaMemcpyToArray(second, 0, 0, pixels, 16, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy2DArrayToArray(picture, 0, 0, second, 0, 0, 8, 2));
    TRY(cudaMemcpyFromArray(copied, picture, 4, 0, 8, cudaMemcpyDeviceToHost));
    TRY(cudaMemcpy2DFromArray(copied + 8, 4, picture, 4, 0, 4, 2, cudaMemcpyDeviceToHost));
    for (int c : copied) printf("%d ", c);
    colours<<<1, 1>>>(make(over(picture), 0, 0, cudaAddressModeBorder),
                      make(over(picture), 0, 1, cudaAddressModeBorder));
    half pair[2] = {1.5f, -0.25f}, *d;
    cudaMalloc(&d, sizeof pair);
    cudaMemcpy(d, pair, sizeof pair, cudaMemcpyHostToDevice);
    r = {};
    r.resType = cudaResourceTypeLinear;
    r.res.linear = {d, cudaCreateChannelDescHalf(), sizeof pair};
    halves<<<1, 1>>>(make(r, 0));
    TRY(cudaDeviceSynchronize());
    TRY(cudaDestroySurfaceObject(surface));
    for (cudaArray_t array : {cube, layers, picture, second}) cudaFreeArray(array);
    cudaFree(d);
    return 0;
}
