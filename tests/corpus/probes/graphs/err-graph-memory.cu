// Probes what a graph with memory nodes may not do.
#include "memory_nodes.h"

int main() {
    int *memory, *plain;
    cudaGraph_t second, clone;
    cudaGraphNode_t last, node;
    cudaGraphExec_t exec, again;
    cudaMalloc(&plain, 4);
    cudaGraph_t graph = filling_graph(memory, 1, last);
    cudaGraphCreate(&second, 0);
    cudaMemAllocNodeParams wanted = on_device(0);
    TRY(cudaGraphAddMemAllocNode(&node, second, nullptr, 0, &wanted));
    wanted = {};
    wanted.bytesize = 4;
    TRY(cudaGraphAddMemAllocNode(&node, second, nullptr, 0, &wanted));
    TRY(cudaGraphAddMemFreeNode(&node, second, nullptr, 0, plain));
    TRY(cudaGraphAddMemFreeNode(&node, second, nullptr, 0, memory + 1));
    TRY(cudaGraphClone(&clone, graph));
    TRY(cudaGraphAddChildGraphNode(&node, second, nullptr, 0, graph));
    TRY(cudaGraphDestroyNode(last));
    TRY(cudaGraphInstantiate(&exec, graph));
    TRY(cudaGraphInstantiate(&again, graph));
    TRY(cudaGraphLaunch(exec, nullptr));
    TRY(cudaGraphLaunch(exec, nullptr));
    TRY(cudaDeviceSynchronize());
    TRY(cudaFree(memory));
    TRY(cudaFree(memory));

    graph = filling_graph(memory, 1, last);
    TRY(cudaGraphAddMemFreeNode(&node, graph, &last, 1, memory));
    TRY(cudaGraphAddMemFreeNode(&node, graph, &last, 1, memory));
    TRY(cudaGraphAddMemFreeNode(&node, second, nullptr, 0, memory));
}
