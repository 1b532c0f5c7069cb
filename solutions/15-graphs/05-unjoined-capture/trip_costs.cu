// Finds the cost of fuel and of tolls for many trips, in two branches of a graph.
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call) check_status((call), __LINE__)

void check_status(cudaError_t status, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "CUDA error at line %d: %s\n", line, cudaGetErrorString(status));
    std::exit(1);
}

// Allocates n elements, and uploads the values if there are any.
template <class T>
T* device_array(int n, const T* values = nullptr) {
    T* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, n * sizeof(T)));
    if (values != nullptr) CUDA_CHECK(cudaMemcpy(array, values, n * sizeof(T), cudaMemcpyHostToDevice));
    return array;
}

constexpr int kBlock = 128;

__global__ void charge(const int* lengths, int* costs, int n, int rate) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) costs[i] += lengths[i] * rate;
}

void trip_costs(const int* lengths, int* fuel, int* tolls, int n, int days, int fuel_rate, int toll_rate) {
    int* dev_lengths = device_array(n, lengths);
    int* dev_fuel = device_array<int>(n);
    int* dev_tolls = device_array<int>(n);
    for (int* costs : {dev_fuel, dev_tolls}) CUDA_CHECK(cudaMemset(costs, 0, n * sizeof(int)));
    const int blocks = (n + kBlock - 1) / kBlock;
    cudaStream_t stream, side;
    CUDA_CHECK(cudaStreamCreate(&stream));
    CUDA_CHECK(cudaStreamCreate(&side));
    cudaEvent_t event;
    CUDA_CHECK(cudaEventCreate(&event));

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CUDA_CHECK(cudaEventRecord(event, stream));
    CUDA_CHECK(cudaStreamWaitEvent(side, event));
    charge<<<blocks, kBlock, 0, stream>>>(dev_lengths, dev_fuel, n, fuel_rate);
    charge<<<blocks, kBlock, 0, side>>>(dev_lengths, dev_tolls, n, toll_rate);
    CUDA_CHECK(cudaEventRecord(event, side));  // The branch must come back before the capture ends.
    CUDA_CHECK(cudaStreamWaitEvent(stream, event));
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    for (int day = 0; day < days; ++day) CUDA_CHECK(cudaGraphLaunch(replay, stream));
    for (cudaStream_t each : {stream, side}) CUDA_CHECK(cudaStreamSynchronize(each));

    CUDA_CHECK(cudaMemcpy(fuel, dev_fuel, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(tolls, dev_tolls, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaEventDestroy(event));
    for (cudaStream_t each : {stream, side}) CUDA_CHECK(cudaStreamDestroy(each));
    for (int* array : {dev_lengths, dev_fuel, dev_tolls}) CUDA_CHECK(cudaFree(array));
}

int main() {
    const int length = 120;
    int fuel = 0, tolls = 0;
    trip_costs(&length, &fuel, &tolls, 1, 1, 9, 4);
    std::printf("fuel costs %d and tolls %d, and they should cost 1080 and 480\n", fuel, tolls);
    return fuel == 1080 && tolls == 480 ? 0 : 1;
}
