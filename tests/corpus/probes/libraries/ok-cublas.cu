// Probes cuBLAS calls of each level on small whole numbers, in a stream, with scalars on either side.
#include <cublas_v2.h>
#include <cstdio>

#define STATUS(...) printf("%s -> %s\n", #__VA_ARGS__, cublasGetStatusName(__VA_ARGS__))
#define CALL(...)        \
    reset();             \
    STATUS(__VA_ARGS__); \
    show()
static float *a, *b, *c, h[12];
static void reset() {
    for (int i = 0; i < 12; i++) h[i] = i % 5 - 2;
    cublasSetVector(12, sizeof(float), h, 1, c, 1);
}
static void show() {
    cublasGetMatrix(4, 3, sizeof(float), c, 4, h, 4);
    for (float v : h) printf(" %g", v + 0.0f);
    puts("");
}
int main() {
    const float first[12] = {1, 2, 3, 4, 5, 2, -7, 8, 9, 1, 4, 2}, second[12] = {2, 0, 1, -1, 3, 4, 1, 1, 0, 5, 2, 2},
                two = 2, one = 1, zero = 0;
    cudaMalloc(&a, sizeof h);
    cudaMalloc(&b, sizeof h);
    cudaMalloc(&c, sizeof h);
    cublasSetMatrix(3, 4, sizeof(float), first, 3, a, 3);
    cublasSetVector(12, sizeof(float), second, 1, b, 1);
    cublasHandle_t blas;
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    STATUS(cublasCreate(&blas));
    STATUS(cublasSetStream(blas, stream));
    const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
    float result;
    int index;
    cublasSdot(blas, 6, a, 2, b, -1, &result);
    printf("dot %g\n", result);
    cublasSnrm2(blas, 2, a + 2, 1, &result);
    printf("nrm2 %g\n", result);
    cublasSasum(blas, 12, a, 1, &result);
    printf("asum %g\n", result);
    cublasIsamax(blas, 8, a, 1, &index);
    printf("amax %d\n", index);
    cublasIsamin(blas, 8, a + 1, 1, &index);
    printf("amin %d\n", index);
    CALL(cublasSaxpy(blas, 6, &two, a, 1, c, 2));
    CALL(cublasSscal(blas, 4, &two, c, 3));
    CALL(cublasScopy(blas, 4, a, -1, c, 1));
    CALL(cublasSswap(blas, 3, c, 1, c + 6, 2));
    CALL(cublasSrot(blas, 3, c, 1, c + 6, 1, &two, &one));
    CALL(cublasSgemv(blas, N, 3, 4, &two, a, 3, b, 1, &one, c, 1));
    CALL(cublasSgemv(blas, T, 2, 4, &one, a, 3, b, 2, &zero, c, 2));
    CALL(cublasSger(blas, 3, 2, &two, a, 1, b, 2, c, 4));
    CALL(cublasSsymv(blas, CUBLAS_FILL_MODE_LOWER, 3, &one, a, 4, b, 1, &two, c, 1));
    CALL(cublasStrsv(blas, CUBLAS_FILL_MODE_UPPER, N, CUBLAS_DIAG_UNIT, 3, a, 3, c, 1));
    CALL(cublasSgemm(blas, N, N, 3, 3, 4, &one, a, 3, b, 4, &zero, c, 4));
    CALL(cublasSgemm(blas, T, T, 4, 2, 3, &two, a, 3, b, 2, &one, c, 4));
    CALL(cublasSgemmStridedBatched(blas, N, T, 2, 2, 2, &one, a, 2, 4, b, 2, 0, &one, c, 2, 4, 3));
    CALL(cublasSgeam(blas, T, N, 4, 3, &one, a, 3, &two, b, 4, c, 4));
    CALL(cublasSsyrk(blas, CUBLAS_FILL_MODE_UPPER, N, 3, 4, &one, a, 3, &zero, c, 3));
    CALL(cublasStrsm(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, N, CUBLAS_DIAG_UNIT, 3, 4, &two, a, 3, c, 3));
    cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE);
    CALL(cublasSdot(blas, 12, a, 1, b, 1, c + 1));
    CALL(cublasSaxpy(blas, 12, a + 2, b, 1, c, 1));
    STATUS(cublasDestroy(blas));
    cudaStreamDestroy(stream);
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return 0;
}
