// What the probes of memory nodes share.
#pragma once

#include "../try.h"

__global__ void fill(int* out, int value) { out[threadIdx.x] = value + threadIdx.x; }

inline cudaMemAllocNodeParams on_device(size_t bytes) {
    cudaMemAllocNodeParams wanted = {};
    wanted.poolProps.allocType = cudaMemAllocationTypePinned;
    wanted.poolProps.location = {cudaMemLocationTypeDevice, 0};
    wanted.bytesize = bytes;
    return wanted;
}

/// A graph that allocates 32 ints and fills them. `last` is its last node.
inline cudaGraph_t filling_graph(int*& memory, int value, cudaGraphNode_t& last) {
    cudaGraph_t graph;
    cudaGraphNode_t allocation;
    cudaGraphCreate(&graph, 0);
    cudaMemAllocNodeParams wanted = on_device(32 * sizeof(int));
    cudaGraphAddMemAllocNode(&allocation, graph, nullptr, 0, &wanted);
    memory = static_cast<int*>(wanted.dptr);
    void* arguments[] = {&memory, &value};
    const cudaKernelNodeParams launch = {(void*)fill, 1, 32, 0, arguments};
    cudaGraphAddKernelNode(&last, graph, &allocation, 1, &launch);
    return graph;
}
