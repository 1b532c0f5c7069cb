// What no recording can show: calls that CUDA 13 lacks, and the checks on memory that libraries touch.
#include "clinic/harness/harness.hpp"

using namespace clinic;
using harness::Words;

TEST_CASE("calls that CUDA 13 removed work, with a note") {
    const harness::Ran ran = harness::run_source(R"(#include <cstdio>
texture<float, 1, cudaReadModeElementType> line;
texture<unsigned char, 2, cudaReadModeNormalizedFloat> picture;
__global__ void old(float* out) {
    float sum = tex1Dfetch(line, threadIdx.x);
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down(sum, step);
    const unsigned votes = __ballot(threadIdx.x < 3) + __all(1) + __any(0);
    if (threadIdx.x == 0) printf("%g %u %.2f\n", sum, votes, tex2D(picture, 1.0f, 0.5f));
}
int main() {
    float* values;
    cudaMallocManaged(&values, 32 * sizeof(float));
    for (int i = 0; i < 32; ++i) values[i] = i;
    cudaMemPrefetchAsync(values, 32 * sizeof(float), 0);
    cudaBindTexture(nullptr, line, values, 32 * sizeof(float));
    const unsigned char pixels[2] = {0, 255};
    cudaArray* array;
    cudaMallocArray(&array, &picture.channelDesc, 2, 1);
    cudaMemcpyToArray(array, 0, 0, pixels, 2, cudaMemcpyHostToDevice);
    cudaBindTextureToArray(picture, array);
    picture.filterMode = cudaFilterModeLinear;
    old<<<1, 32>>>(values);
    cudaThreadSynchronize();
    cudaUnbindTexture(line);
})");
    INFO(ran.errors);
    CHECK(ran.output == "496 8 0.50\n");
    CHECK(ran.findings().empty());
    for (const char* replacement :
         {"__shfl_down_sync", "cudaDeviceSynchronize", "cudaMemLocation", "cudaCreateTextureObject"}) {
        CHECK_CONTAINS(ran.errors, replacement);
    }
}

TEST_CASE("a program may define names that CUDA also has, and mark ranges for a profiler") {
    const harness::Ran ran = harness::run_source(R"(#include <cstdio>
#include <nvtx3/nvToolsExt.h>
#include <algorithm>
using namespace std;
int texture = 1, half = 2;
__host__ __device__ int min(int a, int b) { return a + b; }
__device__ double atomicAdd(double* address, double value) { return *address = -value; }
__global__ void use(double* out) { atomicAdd(out, double(min(1, 2) + max(3, 4))); }
int main() {
    double* out;
    nvtxRangePush("work");
    cudaMallocManaged(&out, sizeof *out);
    use<<<texture, 1>>>(out);
    cudaDeviceSynchronize();
    nvtxRangePop();
    printf("%g\n", *out * half);
})");
    INFO(ran.errors);
    CHECK(ran.output == "-14\n");
    CHECK(ran.findings().empty());
}

TEST_CASE("the C library's results through pointers count as written") {
    const harness::Ran ran = harness::run_source(R"(#include <cstdio>
__global__ void split(float* out, int* exponent) {
    float own[2];
    sincosf(0, &own[0], &own[1]);
    sincosf(0, out, out + 1);
    out[2] = modff(2.5f, out + 3) + frexpf(8, exponent);
    printf("%g %g %g %g %g %d\n", own[1], out[0], out[1], out[2], out[3], *exponent);
}
int main() {
    float* out;
    int* exponent;
    cudaMalloc(&out, 4 * sizeof *out);
    cudaMalloc(&exponent, sizeof *exponent);
    split<<<1, 1>>>(out, exponent);
    cudaDeviceSynchronize();
})");
    INFO(ran.errors);
    CHECK(ran.output == "1 0 1 1 2 4\n");
    CHECK(ran.findings().empty());
}

TEST_CASE("textures and random states are checked like other memory") {
    const harness::Ran ran = harness::run_source(R"(#include <curand_kernel.h>
__global__ void fetch(cudaTextureObject_t texture, float* out) { *out = tex1Dfetch<float>(texture, 1); }
__global__ void unseeded(curandState* state, float* out) { *out = curand_uniform(state); }
__global__ void seed(curandState* state) { curand_init(1, threadIdx.x, 0, state); }
int main() {
    float *in, *out;
    curandState* state;
    cudaMalloc(&in, 8); cudaMalloc(&out, 4); cudaMalloc(&state, sizeof *state);
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {in, cudaCreateChannelDesc<float>(), 8};
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    fetch<<<1, 1>>>(texture, out);
    unseeded<<<1, 1>>>(state, out);
    seed<<<1, 2>>>(state);
    cudaDeviceSynchronize();
})");
    INFO(ran.errors);
    CHECK(ran.findings() == Words{"uninitialized:2", "uninitialized:3", "race:4"});
}

TEST_CASE("the host libraries refuse memory and sizes that are wrong") {
    if (!harness::needs_blas()) return;
    const harness::Ran ran = harness::run_source(R"(#include <cublas_v2.h>
#include <curand.h>
int main() {
    float *a, *fresh, on_host[4] = {}, one = 1;
    cudaMalloc(&a, sizeof on_host); cudaMalloc(&fresh, sizeof on_host);
    cublasHandle_t blas;
    curandGenerator_t random;
    cublasCreate(&blas); curandCreateGenerator(&random, CURAND_RNG_PSEUDO_DEFAULT);
    curandGenerateUniform(random, a, 4);
    curandGenerateNormal(random, a, 3, 0, 1);
    cublasSaxpy(blas, 4, &one, on_host, 1, a, 1);
    cublasSscal(blas, 5, &one, a, 1);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 1, a, 2, &one, fresh, 2);
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, a, 2, &one, fresh, 2);
    cublasDestroy(blas);
})");
    INFO(ran.errors);
    CHECK(ran.findings() == Words{"api-error:10", "api-error:11", "api-error:12", "api-error:13", "uninitialized:14"});
}

TEST_CASE("cuBLAS multiplies complex, symmetric and batched matrices") {
    if (!harness::needs_blas()) return;
    const harness::Ran ran = harness::run_source(R"(#include <cublas_v2.h>
#include <cstdio>
__managed__ cuDoubleComplex z[2] = {{1, 2}};
__managed__ double a[4] = {1, 2, 99, 3}, b[4] = {1, 0, 1, 1}, c[8];
__managed__ double* lists[3];
int main() {
    const cuDoubleComplex unit = {1, 0}, none = {};
    const double one = 1, zero = 0;
    lists[0] = lists[1] = b, lists[2] = c + 4;
    cublasHandle_t blas;
    cublasCreate(&blas);
    cublasZgemm(blas, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 1, &unit, z, 1, z, 1, &none, z + 1, 1);
    cublasDsymm(blas, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, 2, 2, &one, a, 2, b, 2, &zero, c, 2);
    cublasDgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, lists, 2, lists + 1, 2, &zero, lists + 2, 2, 1);
    cublasDestroy(blas);
    printf("%g %g:", z[1].x, z[1].y);
    for (double value : c) printf(" %g", value);
})");
    INFO(ran.errors);
    CHECK(ran.output == "5 0: 1 2 3 5 1 0 2 1");
    CHECK(ran.findings().empty());
}

TEST_CASE("what the library lacks is unsupported, by name") {
    const auto [call, name] = GENERATE(table<std::string, std::string>({
        {"cudaMalloc3DArray(&array, &format, {4, 4, 6}, cudaArrayCubemap)", "cubemap"},
        {"curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32)", "quasirandom"},
        {"cudaIpcCloseMemHandle(array)", "cudaIpcCloseMemHandle"},
    }));
    const harness::Ran ran = harness::run_source(R"(#include <curand.h>
cudaArray_t array;
curandGenerator_t generator;
cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
int main() { )" + call + "; }");
    CHECK(ran.report.outcome == report::Outcome::Unsupported);
    CHECK_CONTAINS(ran.errors, name);
}

TEST_CASE("branches of a graph with no edge between them race") {
    const harness::Ran ran = harness::run_source(R"(__global__ void store(int* out, int value) { *out = value; }
int main() {
    int *out, value = 0;
    cudaMalloc(&out, sizeof *out);
    void* arguments[] = {&out, &value};
    cudaKernelNodeParams launch = {(void*)store, 1, 1, 0, arguments};
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaGraphCreate(&graph, 0);
    for (; value < 2; ++value) cudaGraphAddKernelNode(&node, graph, nullptr, 0, &launch);
    cudaGraphInstantiate(&executable, graph);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();
})");
    INFO(ran.errors);
    CHECK(ran.findings() == Words{"missing-sync:1"});
}
