// Follows the level of many reservoirs through a season, with a graph for one day.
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

__global__ void one_day(int* water, const int* catchment, const int* rain, int n, int day) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int held = water[i] + catchment[i] * rain[day];
    water[i] = held - held / 10;
}

void run_season(int* water, const int* catchment, const int* rain, int n, int days) {
    int* dev_water = device_array(n, water);
    int* dev_catchment = device_array(n, catchment);
    int* dev_rain = device_array(days, rain);
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    int day = 0;
    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    one_day<<<(n + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_water, dev_catchment, dev_rain, n, day);
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    for (day = 0; day < days; ++day) CUDA_CHECK(cudaGraphLaunch(replay, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));

    CUDA_CHECK(cudaMemcpy(water, dev_water, n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    for (int* array : {dev_water, dev_catchment, dev_rain}) CUDA_CHECK(cudaFree(array));
}

int main() {
    const int catchment = 100, rain[] = {0, 0, 10};
    int water = 0;
    run_season(&water, &catchment, rain, 1, 3);
    std::printf("the reservoir holds %d, and should hold 900\n", water);
    return water == 900 ? 0 : 1;
}
