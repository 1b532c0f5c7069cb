// Scales the red, green and blue planes of a picture, with a graph.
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
constexpr int kColours = 3;

__global__ void apply_gain(int* plane, const int* percent, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) plane[i] = min(plane[i] * *percent / 100, 255);
}

// Each plane has n pixels.
void balance_colours(int* planes, const int* percents, int n, int frames) {
    int* dev_planes = device_array(kColours * n, planes);
    int* dev_percent = device_array<int>(1);
    int* staged = nullptr;
    CUDA_CHECK(cudaMallocHost(&staged, sizeof(int)));
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int colour = 0; colour < kColours; ++colour) {
        *staged = percents[colour];
        CUDA_CHECK(cudaMemcpyAsync(dev_percent, staged, sizeof(int), cudaMemcpyHostToDevice, stream));
        apply_gain<<<(n + kBlock - 1) / kBlock, kBlock, 0, stream>>>(dev_planes + colour * n, dev_percent, n);
    }
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t replay;
    CUDA_CHECK(cudaGraphInstantiate(&replay, graph, 0));
    for (int frame = 0; frame < frames; ++frame) CUDA_CHECK(cudaGraphLaunch(replay, stream));
    CUDA_CHECK(cudaStreamSynchronize(stream));

    CUDA_CHECK(cudaMemcpy(planes, dev_planes, kColours * n * sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaGraphExecDestroy(replay));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
    CUDA_CHECK(cudaFreeHost(staged));
    CUDA_CHECK(cudaFree(dev_planes));
    CUDA_CHECK(cudaFree(dev_percent));
}

int main() {
    const int percents[] = {120, 100, 50};
    int pixel[] = {100, 100, 100};
    balance_colours(pixel, percents, 1, 1);
    std::printf("grey became %d %d %d, and should be 120 100 50\n", pixel[0], pixel[1], pixel[2]);
    return pixel[0] == 120 && pixel[1] == 100 && pixel[2] == 50 ? 0 : 1;
}
