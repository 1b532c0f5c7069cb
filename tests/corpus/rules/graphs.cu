#include <vector>

#include "cases.h"

__global__ void produce(int* out) { *out = 7; }
__global__ void consume(const int* in, int* out) {
    *out = *in;  // missing-sync
}

cudaStream_t new_stream() {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    return stream;
}

template <class Work>
cudaGraphExec_t captured(Work work) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    const cudaStream_t stream = new_stream();
    cudaDeviceSynchronize();
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    work(stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    return executable;
}

void two_graphs(cudaStream_t first, cudaStream_t second) {
    int* data = zeros();
    const cudaGraphExec_t producer = captured([&](cudaStream_t stream) { produce<<<1, 1, 0, stream>>>(data); });
    const cudaGraphExec_t consumer =
        captured([&](cudaStream_t stream) { consume<<<1, 1, 0, stream>>>(data, data + 1); });
    cudaGraphLaunch(producer, first);
    cudaGraphLaunch(consumer, second);
}
CASE(two_graphs_in_two_streams) { two_graphs(new_stream(), new_stream()); }
CASE(two_graphs_in_one_stream) { two_graphs(nullptr, nullptr); }

CASE(one_graph_in_two_streams) {
    int* data = zeros();
    const cudaGraphExec_t graph = captured([&](cudaStream_t stream) { produce<<<1, 1, 0, stream>>>(data); });
    for (int i = 0; i < 2; ++i) cudaGraphLaunch(graph, new_stream());
}

CASE(graph_copies_from_a_dead_vector) {
    int* data = zeros();
    const cudaGraphExec_t graph = captured([&](cudaStream_t stream) {
        const std::vector<int> values(4);
        cudaMemcpyAsync(data, values.data(), 16, cudaMemcpyHostToDevice, stream);  // use-after-free
    });
    cudaGraphLaunch(graph, nullptr);
}

CASE(graph_memory_after_its_launch) {
    int *scratch, seen;
    const cudaGraphExec_t graph = captured([&](cudaStream_t stream) {
        cudaMallocAsync(&scratch, sizeof(int), stream);
        produce<<<1, 1, 0, stream>>>(scratch);
        cudaFreeAsync(scratch, stream);
    });
    for (int i = 0; i < 2; ++i) cudaGraphLaunch(graph, nullptr);
    cudaMemcpy(&seen, scratch, sizeof seen, cudaMemcpyDeviceToHost);  // use-after-free
}

CASE(graph_memory_never_freed) {
    int* scratch;
    const cudaGraphExec_t graph =
        captured([&](cudaStream_t stream) { cudaMallocAsync(&scratch, sizeof(int), stream); });
    for (int i = 0; i < 2; ++i) cudaGraphLaunch(graph, nullptr);  // api-error
}

void upload_then_use(std::size_t count, cudaStream_t stream) {
    const std::vector<int> values(count);
    int* data = zeros(count + 1);
    cudaMemcpy(data, values.data(), count * sizeof(int), cudaMemcpyHostToDevice);
    consume<<<1, 1, 0, stream>>>(data + count - 1, data + count);
}
// missing-sync: consume
CASE(large_pageable_upload) { upload_then_use(1 << 18, new_stream()); }
CASE(small_pageable_upload) { upload_then_use(1 << 14, new_stream()); }
CASE(pageable_upload_and_a_blocking_stream) { upload_then_use(1 << 18, cudaStreamPerThread); }

CASE(extended_launch_with_too_many_threads) {
    const cudaLaunchConfig_t launch{1, 2048};
    cudaLaunchKernelEx(&launch, produce, zeros());  // api-error
}
