// Probes linear filtering at random places, bit for bit: each format, number of dimensions and address mode.
#include <cstdio>
#include <cstring>
#include <initializer_list>

constexpr int SIDE = 5, SAMPLES = 256;
__global__ void sample(cudaTextureObject_t t, int dimensions, const float3* at, float* out) {
    const float3 p = at[threadIdx.x];
    out[threadIdx.x] = dimensions == 1   ? tex1D<float>(t, p.x)
                       : dimensions == 2 ? tex2D<float>(t, p.x, p.y)
                                         : tex3D<float>(t, p.x, p.y, p.z);
}
static unsigned next() {
    static unsigned long long state = 1;
    return (state = state * 6364136223846793005ull + 1) >> 33;
}
static float place() { return next() % 65536 / 32768.0f - 0.5f; }

template <class T>
void survey(const char* name, bool all) {
    float3* at;
    float* out;
    cudaMallocManaged(&at, SAMPLES * sizeof *at);
    cudaMallocManaged(&out, SAMPLES * sizeof *out);
    for (int dimensions : {1, 2, 3}) {
        T texels[SIDE * SIDE * SIDE];
        for (T& texel : texels) texel = T(int(next() % 60001) - 30000);
        const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
        cudaResourceDesc r = {};
        cudaMalloc3DArray(&r.res.array.array, &format,
                          make_cudaExtent(SIDE, dimensions > 1 ? SIDE : 0, dimensions > 2 ? SIDE : 0));
        cudaMemcpy3DParms copy = {};
        copy.srcPtr = make_cudaPitchedPtr(texels, SIDE * sizeof(T), SIDE, SIDE);
        copy.dstArray = r.res.array.array;
        copy.extent = make_cudaExtent(SIDE, dimensions > 1 ? SIDE : 1, dimensions > 2 ? SIDE : 1);
        copy.kind = cudaMemcpyHostToDevice;
        cudaMemcpy3D(&copy);
        printf("%s %dD:", name, dimensions);
        for (int mode = 0; mode < 4; mode++) {
            cudaTextureDesc t = {};
            t.filterMode = cudaFilterModeLinear;
            t.normalizedCoords = 1;
            t.readMode = cudaTextureReadMode(sizeof(T) < 4);
            for (auto& m : t.addressMode) m = cudaTextureAddressMode(mode);
            cudaTextureObject_t texture;
            cudaCreateTextureObject(&texture, &r, &t, nullptr);
            for (int i = 0; i < SAMPLES; i++) at[i] = {place(), place(), place()};
            sample<<<1, SAMPLES>>>(texture, dimensions, at, out);
            cudaDeviceSynchronize();
            unsigned hash = 0, bits;
            for (int i = 0; i < SAMPLES; i++) {
                memcpy(&bits, &out[i], sizeof bits);
                hash = (hash ^ hash >> 15 ^ bits) * 2654435761u;
                if (all) printf("\n%a %a %a %a", at[i].x, at[i].y, at[i].z, out[i]);
            }
            printf(" %08x", hash);
            cudaDestroyTextureObject(texture);
        }
        puts("");
        cudaFreeArray(r.res.array.array);
    }
    cudaFree(at);
    cudaFree(out);
}
int main(int argc, char**) {
    survey<float>("float", argc > 1);
    survey<unsigned char>("unsigned char", argc > 1);
    survey<unsigned short>("unsigned short", argc > 1);
    survey<short>("short", argc > 1);
    survey<signed char>("signed char", argc > 1);
    return 0;
}
