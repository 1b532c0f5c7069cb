// Probes CUB's device-wide algorithms.
#include <cstdio>
#include <cub/cub.cuh>

constexpr int N = 5000, SEGMENTS = 7;
int *in, *out, *more, *count, *offsets;
cudaStream_t stream;

struct IsOdd {
    __device__ bool operator()(int value) const { return value % 2 != 0; }
};
struct Larger {
    __device__ int operator()(int a, int b) const { return a > b ? a : b; }
};
struct After {
    __device__ bool operator()(int a, int b) const { return a > b; }
};

template <class Call>
void run(const char* name, Call call) {
    for (int i = 0; i < N; ++i) in[i] = (i / 3 + 3) * (i / 3 + 11) % 997 - 100, out[i] = 0, more[i] = i % 5;
    *count = 0;
    void* storage = nullptr;
    size_t bytes = 0;
    call(storage, bytes);
    cudaMalloc(&storage, bytes);
    const cudaError_t result = call(storage, bytes);
    cudaStreamSynchronize(stream);
    cudaFree(storage);
    unsigned hash = 0;
    for (int i = 0; i < N; ++i) hash = ((hash * 31 + out[i]) * 31 + more[i]) * 31 + in[i];
    printf("%s: %s %08x %d %d\n", name, cudaGetErrorName(result), hash, out[1], *count);
}
#define RUN(name, ...) \
    run(#name, [](void* storage, size_t& bytes) { return cub::name(storage, bytes, __VA_ARGS__, stream); })

int main() {
    for (int** each : {&in, &out, &more, &count, &offsets}) cudaMallocManaged(each, N * sizeof(int));
    for (int i = 0; i <= SEGMENTS; ++i) offsets[i] = i * i * 100;
    cudaStreamCreate(&stream);
    RUN(DeviceReduce::Sum, in, count, N);
    RUN(DeviceReduce::Min, in, count, N);
    RUN(DeviceReduce::Reduce, in, count, N, Larger{}, 5);
    RUN(DeviceScan::InclusiveSum, in, out, N);
    RUN(DeviceScan::ExclusiveScan, in, out, Larger{}, 7, N);
    RUN(DeviceRadixSort::SortKeys, in, out, N, 0, 32);
    RUN(DeviceMergeSort::SortKeys, in, N, After{});
    RUN(DeviceSelect::If, in, out, count, N, IsOdd{});
    RUN(DeviceSelect::Unique, in, out, count, N);
    RUN(DevicePartition::If, in, out, count, N, IsOdd{});
    RUN(DeviceRunLengthEncode::Encode, in, out, more, count, N);
    RUN(DeviceHistogram::HistogramEven, in, out, 11, 0, 500, N);
    RUN(DeviceSegmentedReduce::Sum, in, out, SEGMENTS, offsets, offsets + 1);
    for (int* each : {in, out, more, count, offsets}) cudaFree(each);
}
