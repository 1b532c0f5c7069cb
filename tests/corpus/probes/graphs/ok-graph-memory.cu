// Probes memory that a graph allocates: freed by the graph, by a call, by a second graph, and by the next launch.
#include "memory_nodes.h"

int main() {
    int *memory, seen[32];
    cudaStream_t stream;
    cudaGraphNode_t last, copy, release;
    cudaGraphExec_t exec, freeing;
    cudaGraphNodeType type;
    cudaStreamCreate(&stream);
    const auto show = [&] {
        cudaMemcpyAsync(seen, memory, sizeof seen, cudaMemcpyDeviceToHost, stream);
        cudaStreamSynchronize(stream);
        SHOW(seen[31]);
    };

    cudaGraph_t graph = filling_graph(memory, 100, last);
    cudaGraphAddMemcpyNode1D(&copy, graph, &last, 1, seen, memory, sizeof seen, cudaMemcpyDeviceToHost);
    TRY(cudaGraphAddMemFreeNode(&release, graph, &copy, 1, memory));
    cudaGraphNodeGetType(release, &type);
    SHOW(type == cudaGraphNodeTypeMemFree);
    void* freed;
    TRY(cudaGraphMemFreeNodeGetParams(release, &freed));
    SHOW(freed == memory);
    cudaGraphInstantiate(&exec, graph);
    cudaGraphDestroy(graph);
    for (int round = 0; round < 2; ++round) TRY(cudaGraphLaunch(exec, stream));
    cudaStreamSynchronize(stream);
    SHOW(seen[31]);
    cudaGraphExecDestroy(exec);

    graph = filling_graph(memory, 200, last);
    cudaGraphInstantiate(&exec, graph);
    TRY(cudaGraphLaunch(exec, stream));
    show();
    TRY(cudaFree(memory));
    TRY(cudaGraphLaunch(exec, stream));
    show();
    TRY(cudaFreeAsync(memory, stream));
    cudaGraphCreate(&graph, 0);
    TRY(cudaGraphAddMemFreeNode(&release, graph, nullptr, 0, memory));
    cudaGraphInstantiate(&freeing, graph);
    for (int round = 0; round < 2; ++round) {
        TRY(cudaGraphLaunch(exec, stream));
        show();
        TRY(cudaGraphLaunch(freeing, stream));
    }

    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&memory, sizeof seen, stream);
    fill<<<1, 32, 0, stream>>>(memory, 300);
    cudaStreamEndCapture(stream, &graph);
    TRY(cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagAutoFreeOnLaunch));
    for (int round = 0; round < 2; ++round) TRY(cudaGraphLaunch(exec, stream));
    cudaGraphExecDestroy(exec);
    cudaGraphDestroy(graph);
    show();

    unsigned long long bytes = 0;
    TRY(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrUsedMemCurrent, &bytes));
    SHOW(bytes >= sizeof seen);
    TRY(cudaFree(memory));
    TRY(cudaDeviceGraphMemTrim(0));
    TRY(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &bytes));
    SHOW(bytes);
}
