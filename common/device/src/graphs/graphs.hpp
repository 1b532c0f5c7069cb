// Graphs as the API shows them. The streams run a simpler form: a list of actions, each after some earlier ones.
#pragma once

#include <memory>
#include <vector>

#include "cuda_runtime_api.h"
#include "streams/capture.hpp"

namespace clinic::device {

struct Graph {
    std::vector<std::shared_ptr<CUgraphNode_st>> nodes;  ///< In the order in which they were added.
    bool destroyed = false;
};

/// These refuse a handle that is not live.
Graph& graph_of(cudaGraph_t handle);
CUgraphNode_st& node_of(cudaGraphNode_t handle);

CUgraphNode_st node_for(Action action);
/// Runs a call that adds the node which `make` gives.
cudaError_t add_node(const char* call, cudaGraphNode_t* handle, cudaGraph_t to, const cudaGraphNode_t* after,
                     std::size_t count, const std::function<CUgraphNode_st()>& make);
bool has_memory_nodes(const Graph& graph);

/// A copy whose nodes have no handles.
Graph snapshot_of(const Graph& graph);
/// The graph's actions, in an order that the streams can run. Refuses a cycle.
std::vector<GraphNode> flattened(const Graph& graph);
/// Gives a kernel's node another launch.
void set_launch(CUgraphNode_st& node, const cudaKernelNodeParams* launch);

}  // namespace clinic::device

struct CUgraphNode_st {
    cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
    std::vector<clinic::device::GraphNode> steps;  ///< One action, or those of a child graph.
    std::vector<cudaGraphNode_t> dependencies;
    clinic::device::Graph* owner = nullptr;
    cudaGraphNode_t copy_of = nullptr;
    void* kernel = nullptr;
};
