// Executable graphs. One is a snapshot of its graph, so later changes to the graph leave it alone.
#include <map>
#include <numeric>

#include "call.hpp"
#include "graphs/graphs.hpp"
#include "streams/queue.hpp"

struct CUgraphExec_st {
    clinic::device::Graph graph;
};

namespace clinic::device {
namespace {

std::map<cudaGraphExec_t, std::unique_ptr<CUgraphExec_st>> executables;

Graph& executable_of(cudaGraphExec_t handle) {
    require(executables.contains(handle), "its executable graph was never instantiated, or was destroyed");
    return handle->graph;
}

cudaError_t instantiate(const char* call, cudaGraphExec_t* handle, cudaGraph_t graph) {
    return api(call, [&] {
        cudaGraphExec_t& result = output(handle);
        auto executable = std::make_unique<CUgraphExec_st>(CUgraphExec_st{snapshot_of(graph_of(graph))});
        flattened(executable->graph);
        result = executable.get();
        executables[result] = std::move(executable);
    });
}

/// Each node's dependencies, as positions in the graph.
std::vector<std::vector<std::size_t>> topology_of(const Graph& graph) {
    std::map<cudaGraphNode_t, std::size_t> position;
    for (const auto& node : graph.nodes) position.emplace(node.get(), position.size());
    std::vector<std::vector<std::size_t>> topology;
    for (const auto& node : graph.nodes) {
        topology.emplace_back();
        for (cudaGraphNode_t earlier : node->dependencies) topology.back().push_back(position.at(earlier));
    }
    return topology;
}

cudaGraphExecUpdateResult update(Graph& executable, const Graph& graph) {
    if (topology_of(executable) != topology_of(graph)) return cudaGraphExecUpdateErrorTopologyChanged;
    const auto same_type = [](const auto& a, const auto& b) { return a->type == b->type; };
    if (!std::equal(graph.nodes.begin(), graph.nodes.end(), executable.nodes.begin(), same_type)) {
        return cudaGraphExecUpdateErrorNodeTypeChanged;
    }
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) executable.nodes[i]->steps = graph.nodes[i]->steps;
    return cudaGraphExecUpdateSuccess;
}

/// Appends a node's steps behind the actions `after`, and gives the actions that its own followers must wait for.
std::vector<std::size_t> append_steps(std::vector<GraphNode>& actions, const CUgraphNode_st& node,
                                      std::vector<std::size_t> after) {
    std::sort(after.begin(), after.end());
    after.erase(std::unique(after.begin(), after.end()), after.end());
    if (node.steps.empty()) return after;
    const std::size_t first = actions.size();
    for (GraphNode step : node.steps) {
        for (std::size_t& earlier : step.dependencies) earlier += first;
        if (step.dependencies.empty()) step.dependencies = after;
        actions.push_back(std::move(step));
    }
    std::vector<std::size_t> added(node.steps.size());
    std::iota(added.begin(), added.end(), first);
    return added;
}

}  // namespace

Graph snapshot_of(const Graph& graph) {
    const auto topology = topology_of(graph);
    Graph copy;
    for (const auto& node : graph.nodes) {
        copy.nodes.push_back(std::make_shared<CUgraphNode_st>(
            CUgraphNode_st{node->type, node->steps, {}, nullptr, node.get(), node->kernel}));
    }
    for (std::size_t i = 0; i < topology.size(); ++i) {
        for (const std::size_t earlier : topology[i]) copy.nodes[i]->dependencies.push_back(copy.nodes[earlier].get());
    }
    return copy;
}

std::vector<GraphNode> flattened(const Graph& graph) {
    const auto topology = topology_of(graph);
    std::vector<std::optional<std::vector<std::size_t>>> ends(topology.size());
    std::vector<GraphNode> actions;
    for (std::size_t left = topology.size(); left > 0;) {
        const std::size_t left_before = left;
        for (std::size_t i = 0; i < topology.size(); ++i) {
            const auto is_placed = [&](std::size_t node) { return ends[node].has_value(); };
            if (is_placed(i) || !std::all_of(topology[i].begin(), topology[i].end(), is_placed)) continue;
            std::vector<std::size_t> after;
            for (const std::size_t earlier : topology[i])
                after.insert(after.end(), ends[earlier]->begin(), ends[earlier]->end());
            ends[i] = append_steps(actions, *graph.nodes[i], std::move(after));
            --left;
        }
        require(left < left_before, "the graph's dependencies form a cycle");
    }
    return actions;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long /*flags*/) {
    return instantiate("cudaGraphInstantiate", exec, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long /*flags*/) {
    return instantiate("cudaGraphInstantiateWithFlags", exec, graph);
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
    return api("cudaGraphExecKernelNodeSetParams", [&] {
        for (const auto& copy : executable_of(exec).nodes) {
            if (copy->copy_of == node) return set_launch(*copy, launch);
        }
        refuse(cudaErrorInvalidValue, "the node is not from the graph that was instantiated");
    });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
    // Programs try an update and fall back on instantiating, so "no" is an answer and not a failure.
    return api("cudaGraphExecUpdate", [&] {
        output(info) = {update(executable_of(exec), graph_of(graph)), nullptr, nullptr};
        return info->result == cudaGraphExecUpdateSuccess ? cudaSuccess : answer_with(cudaErrorGraphExecUpdateFailure);
    });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
    return api("cudaGraphUpload", [&] {
        executable_of(exec);
        stream_of(stream);
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream) {
    return api("cudaGraphLaunch", [&] { launch_graph(flattened(executable_of(exec)), stream_of(stream)); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
    return api("cudaGraphExecDestroy", [&] {
        executable_of(exec);
        executables.erase(exec);
    });
}
