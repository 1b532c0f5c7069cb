// Probes which lane holds which element of each fragment, and the bits of each kind of product.
#include <mma.h>

#include "samples.h"
using namespace nvcuda::wmma;

template <class Fragment, class T>
__device__ void note(const Fragment& held, T* out) {
    for (int i = 0; i < held.num_elements; i++) out[threadIdx.x * held.num_elements + i] = held.x[i];
}

template <class Fragment, class T>
__global__ void holdings(const T* tile, T* out, int stride, layout_t) {
    Fragment held;
    load_matrix_sync(held, tile, stride);
    note(held, out);
}

template <class Fragment, class T>
__global__ void sums(const T* tile, T* out, int stride, layout_t layout) {
    Fragment held;
    load_matrix_sync(held, tile, stride, layout);
    note(held, out);
}

/// The tile holds each element's row and then its column, so that every type can hold them exactly.
template <class T>
void layoutOf(const char* name, void (*kernel)(const T*, T*, int, layout_t), int count, bool byRows) {
    T *tile, *out;
    cudaMallocManaged(&tile, 1024 * sizeof(T));
    cudaMallocManaged(&out, 1024 * sizeof(T));
    for (int part = 0; part < 2; part++) {
        for (int i = 0; i < 1024; i++) tile[i] = T(float((part == 0) == byRows ? i / 32 : i % 32));
        kernel<<<1, 32>>>(tile, out + part * 512, 32, byRows ? mem_row_major : mem_col_major);
        cudaDeviceSynchronize();
    }
    printf("%08x %08x %s, lane 6:", hashOf(out, 32 * count * sizeof(T)), hashOf(out + 512, 32 * count * sizeof(T)),
           name);
    for (int i = 6 * count; i < 7 * count; i++) printf(" %d,%d", int(float(out[i])), int(float(out[512 + i])));
    for (int i = 0; verbose && i < 32 * count; i++)
        printf("%c%d,%d", i % count ? ' ' : '\n', int(float(out[i])), int(float(out[512 + i])));
    printf("\n");
    cudaFree(tile);
    cudaFree(out);
}

#define FACTOR(T, Kind, use, layout, ...)                                                                           \
    layoutOf<T>(#use " " #__VA_ARGS__ " " #Kind " " #layout, holdings<fragment<use, __VA_ARGS__, Kind, layout>, T>, \
                fragment<use, __VA_ARGS__, Kind, layout>::num_elements, std::is_same<layout, row_major>::value);
#define FACTORS(T, Kind, ...)                          \
    FACTOR(T, Kind, matrix_a, row_major, __VA_ARGS__); \
    FACTOR(T, Kind, matrix_a, col_major, __VA_ARGS__); \
    FACTOR(T, Kind, matrix_b, row_major, __VA_ARGS__); \
    FACTOR(T, Kind, matrix_b, col_major, __VA_ARGS__);
#define SUMS(T, ...)                                                                                    \
    for (bool byRows : {true, false})                                                                   \
        layoutOf<T>("accumulator " #__VA_ARGS__ " " #T, sums<fragment<accumulator, __VA_ARGS__, T>, T>, \
                    fragment<accumulator, __VA_ARGS__, T>::num_elements, byRows);
#define SHAPE(...)                                  \
    FACTORS(half, half, __VA_ARGS__);               \
    FACTORS(nv_bfloat16, nv_bfloat16, __VA_ARGS__); \
    FACTORS(signed char, signed char, __VA_ARGS__); \
    SUMS(half, __VA_ARGS__);                        \
    SUMS(float, __VA_ARGS__);                       \
    SUMS(int, __VA_ARGS__);

template <int M, int N, int K, class Kind, class T, class C, class D, bool Saturates>
__global__ void product(const T* a, const T* b, const C* c, D* d) {
    const int warp = threadIdx.x / 32;
    fragment<matrix_a, M, N, K, Kind, row_major> left;
    fragment<matrix_b, M, N, K, Kind, col_major> right;
    fragment<accumulator, M, N, K, C> before;
    fragment<accumulator, M, N, K, D> after;
    load_matrix_sync(left, a + warp * M * K, K);
    load_matrix_sync(right, b + warp * N * K, K);
    load_matrix_sync(before, c + warp * M * N, N, mem_row_major);
    if constexpr (std::is_same<T, float>::value && Saturates) {
        for (float& each : left.x) each = __float_to_tf32(each);
        for (float& each : right.x) each = __float_to_tf32(each);
    }
    if constexpr (std::is_same<D, int>::value)
        mma_sync(after, left, right, before, Saturates);
    else
        mma_sync(after, left, right, before);
    store_matrix_sync(d + warp * M * N, after, N, mem_row_major);
}

template <int M, int N, int K, class Kind, class T, class C, class D, bool Saturates = false>
void multiply(const char* name) {
    T *a = sample<T>(M * K), *b = sample<T>(N * K);
    C* c = sample<C>(M * N, sizeof(T) == 4 || std::is_same<T, nv_bfloat16>::value);
    D* d = sample<D>(M * N);
    product<M, N, K, Kind, T, C, D, Saturates><<<1, 32 * WARPS>>>(a, b, c, d);
    show(name, d, M * N);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    cudaFree(d);
}
#define MULTIPLY(...) multiply<__VA_ARGS__>(#__VA_ARGS__);

int main(int argc, char**) {
    verbose = argc > 1;
    SHAPE(16, 16, 16);
    SHAPE(32, 8, 16);
    SHAPE(8, 32, 16);
    FACTORS(float, precision::tf32, 16, 16, 8);
    SUMS(float, 16, 16, 8);
    FACTORS(double, double, 8, 8, 4);
    SUMS(double, 8, 8, 4);

    MULTIPLY(16, 16, 16, half, half, float, float);
    MULTIPLY(16, 16, 16, half, half, half, half);
    MULTIPLY(16, 16, 16, half, half, half, float);
    MULTIPLY(16, 16, 16, half, half, float, half);
    MULTIPLY(32, 8, 16, half, half, float, float);
    MULTIPLY(8, 32, 16, half, half, half, half);
    MULTIPLY(16, 16, 16, nv_bfloat16, nv_bfloat16, float, float);
    MULTIPLY(8, 32, 16, nv_bfloat16, nv_bfloat16, float, float);
    MULTIPLY(16, 16, 8, precision::tf32, float, float, float);
    MULTIPLY(16, 16, 8, precision::tf32, float, float, float, true);
    MULTIPLY(8, 8, 4, double, double, double, double);
    MULTIPLY(16, 16, 16, signed char, signed char, int, int);
    MULTIPLY(32, 8, 16, signed char, signed char, int, int, true);
    MULTIPLY(8, 32, 16, unsigned char, unsigned char, int, int);
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    return 0;
}
