// Habits of published teaching programs that a checker could take for faults, or get wrong.
#include "clinic/harness/harness.hpp"
#include "clinic/support/words.hpp"

using namespace clinic;
using harness::Words;

TEST_CASE("a warp-synchronous sum gives the taught answer, and its race is reported") {
    const harness::Ran ran = harness::run_source(R"(#include <cstdio>
__device__ void in_shared(volatile int* v) { for (int s = 32; s > 0; s /= 2) v[0] += v[s]; }
__device__ void in_global(volatile int* v) { for (int s = 32; s > 0; s /= 2) v[0] += v[s]; }
__global__ void sum(int* values) {
    __shared__ int tile[64];
    tile[threadIdx.x] = values[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (threadIdx.x >= 32) return;
    in_shared(tile + threadIdx.x);
    in_global(values + threadIdx.x);
    if (threadIdx.x == 0) printf("%d %d\n", tile[0], values[0]);
}
int main() { int* values; cudaMalloc(&values, 256); sum<<<1, 64>>>(values); cudaDeviceSynchronize(); })");
    CHECK(ran.output == "2016 2016\n");
    CHECK(ran.findings() == Words{"race:2"});
    CHECK_CONTAINS(ran.errors, "at line 3");
}

TEST_CASE("early returns, lanes that take turns at a lock, files, timers and memory left unfreed are no errors") {
    const harness::Ran ran = harness::run_source(R"(#include <stdio.h>
#include <sys/time.h>
__device__ int mutex, total;
__global__ void add(const int* values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    __syncthreads();
    for (int lane = 0; lane < 32; ++lane) {
        if (threadIdx.x % 32 != lane) continue;
        while (atomicCAS(&mutex, 0, 1) != 0) {}
        __threadfence();
        total += values[i];
        __threadfence();
        atomicExch(&mutex, 0);
    }
}
int main(int argc, char** argv) {
    const int n = argc > 1 ? atoi(argv[1]) : 100;
    int *values, expected = 0, sum = 0;
    FILE* file = tmpfile();
    for (int i = 0; i < n; ++i) { int v = rand() % 9; expected += v; fwrite(&v, sizeof v, 1, file); }
    rewind(file);
    cudaMallocManaged(&values, n * sizeof(int));
    fread(values, sizeof(int), n, file);
    timeval start, stop;
    gettimeofday(&start, NULL);
    add<<<(n + 63) / 64, 64>>>(values, n);
    cudaMemcpyFromSymbol(&sum, total, sizeof sum);
    gettimeofday(&stop, NULL);
    printf("%d %d\n", sum == expected && sum > 0, timercmp(&start, &stop, <));
})");
    INFO(ran.errors);
    CHECK(ran.output == "1 1\n");
    CHECK(ran.exit_code == 0);
    CHECK_CONTAINS(ran.errors, "[leak]");
}

TEST_CASE("a book's own nvcc line is taken, and OpenMP's threads may call the runtime") {
    const harness::Ran ran = harness::run_source(
        R"(#include <stdio.h>
constexpr int twice(int x) { return 2 * x; }
__global__ void fill(int* p, int v) { *p = twice(v); }
int main() {
    int total = 0, threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : total, threads)
    {
        int *p, result;
        cudaMalloc(&p, sizeof result);
        fill<<<1, 1>>>(p, N);
        cudaMemcpy(&result, p, sizeof result, cudaMemcpyDeviceToHost);
        total += result, threads += 1;
    }
    printf("%d %d\n", total, threads);
})",
        support::split("-O2 -arch sm_70 -lineinfo -lm -fopenmp -Xcompiler -Wall -DN=5 -o sum --expt-relaxed-constexpr",
                       ' '));
    INFO(ran.errors);
    CHECK(ran.output == "30 3\n");
    CHECK(ran.findings().empty());
}

TEST_CASE("the host may wait for a callback with a semaphore") {
    const harness::Ran ran = harness::run_source(R"(#include <semaphore.h>
#include <stdio.h>
sem_t done;
__global__ void count(int* p) { *p += 1; }
int main() {
    int* p; cudaMallocManaged(&p, sizeof *p); *p = 0;
    sem_init(&done, 0, 0);
    for (int round = 0; round < 100; ++round) {
        count<<<1, 1>>>(p);
        cudaLaunchHostFunc(0, [](void*) { sem_post(&done); }, nullptr);
        sem_wait(&done);
    }
    printf("%d", *p);
})",
                                                 {"--timeout", "60"});
    INFO(ran.errors);
    CHECK(ran.output == "100");
    CHECK(ran.findings().empty());
}

TEST_CASE("cudaDeviceReset restores variables and limits, and ends streams and events") {
    const harness::Ran ran = harness::run_source(R"(#include <cstdio>
__device__ int counter = 7, zeroed[2];
__device__ const int step = 10;
__global__ void change() { counter += step, zeroed[1] += 3; printf("%d %d\n", counter, zeroed[1]); }
int main() {
    cudaStream_t stream; cudaStreamCreate(&stream);
    cudaEvent_t event; cudaEventCreate(&event);
    size_t before, after;
    cudaDeviceGetLimit(&before, cudaLimitMallocHeapSize);
    cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 * before);
    change<<<1, 1>>>();
    cudaDeviceReset();
    change<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaDeviceGetLimit(&after, cudaLimitMallocHeapSize);
    cudaEventRecord(event);
    cudaStreamSynchronize(stream);
    return after != before;
})");
    CHECK(ran.output == "17 3\n17 3\n");
    CHECK(ran.report.exit_code == 0);
    CHECK(ran.findings() == Words{"api-error:16", "api-error:17"});
    CHECK_CONTAINS(ran.errors, "cudaDeviceReset destroys");
}

TEST_CASE("Thrust sorts stably, on a stream, with a comparison that reads device memory") {
    if (!harness::needs_cccl()) return;
    const harness::Ran ran = harness::run_source(R"(#include <cuda/std/array>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/sort.h>
struct ByScore { const int* scores; __device__ bool operator()(int a, int b) { return scores[a] > scores[b]; } };
__global__ void fill(int* scores, int* order) {
    const cuda::std::array<int, 4> given{5, 9, 5, 7};
    scores[threadIdx.x] = given[threadIdx.x];
    order[threadIdx.x] = threadIdx.x;
}
int main() {
    thrust::device_vector<int> scores(4), order(4);
    cudaStream_t stream; cudaStreamCreate(&stream);
    fill<<<1, 4, 0, stream>>>(scores.data().get(), order.data().get());
    thrust::stable_sort(thrust::cuda::par.on(stream), order.begin(), order.end(), ByScore{scores.data().get()});
    for (int i = 0; i < 4; ++i) printf("%d", int(order[i]));
    thrust::sort_by_key(order.begin(), order.end(), scores.begin());
    for (int i = 0; i < 4; ++i) printf("%d", int(scores[i]));
})");
    INFO(ran.errors);
    CHECK(ran.output == "13025579");
    CHECK(ran.findings().empty());
}

TEST_CASE("an unwritten structure that the host takes into a variable is an error once it is used") {
    const std::string start = R"(struct Point { float x, y, z; };
int main() {
    Point *points, copied[2];
    cudaMalloc(&points, sizeof copied);
    cudaMemcpy(copied, points, sizeof copied, cudaMemcpyDeviceToHost);
    Point taken = copied[1];
    cudaFree(points);
)";
    CHECK(harness::run_source(start + "}").findings().empty());
    const harness::Ran used = harness::run_source(start + "return taken.y > 1; }");
    CHECK(used.findings() == harness::Words{"uninitialized:8"});
    CHECK_CONTAINS(used.errors, "copied back here:\n    5 |");
}

TEST_CASE("the runtime does not use the program's own copy of std::string") {
    const harness::Ran ran = harness::run_source(R"(#include <string>
template class std::basic_string<char>;
__global__ void overrun(int* p) { p[4] = 1; }
int main() { int* p; cudaMalloc(&p, 16); overrun<<<1, 1>>>(p); cudaFree(p); })",
                                                 {"--leak-check"});
    CHECK(ran.findings() == Words{"out-of-bounds:3"});
}
