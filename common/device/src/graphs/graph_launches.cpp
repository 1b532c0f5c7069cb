// Executable graphs. One is a snapshot of its graph, so later changes to the graph leave it alone.
#include <map>
#include <numeric>

#include "api/memory/stream_ordered.hpp"
#include "call.hpp"
#include "graphs/graphs.hpp"
#include "streams/queue.hpp"

struct CUgraphExec_st {
    clinic::device::Graph graph;
    cudaGraph_t source = nullptr;
    int device = 0;
    bool frees_on_launch = false;
    std::vector<clinic::device::Stream*> branches;
    clinic::device::Clock end;  ///< Of its latest launch, which the next one follows in any stream.
};

namespace clinic::device {
namespace {

std::map<cudaGraphExec_t, std::unique_ptr<CUgraphExec_st>> executables;

Graph& executable_of(cudaGraphExec_t handle) {
    require(executables.contains(handle), "its executable graph was never instantiated, or was destroyed");
    return handle->graph;
}

cudaError_t instantiate(const char* call, cudaGraphExec_t* handle, cudaGraph_t graph, unsigned long long flags) {
    return api(call, [&] {
        cudaGraphExec_t& result = output(handle);
        const auto is_of_graph = [&](const auto& entry) { return entry.second->source == graph; };
        require(!has_memory_nodes(graph_of(graph)) || std::none_of(executables.begin(), executables.end(), is_of_graph),
                "a graph that allocates or frees memory has one executable at a time", cudaErrorNotSupported);
        auto executable = std::make_unique<CUgraphExec_st>(
            CUgraphExec_st{snapshot_of(graph_of(graph)), graph, current_device().number,
                           (flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0});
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

/// Each branch has a stream of its own, so that the races between branches are found.
void launch_graph(CUgraphExec_st& executable, Stream& stream) {
    forbid_during_capture(stream);
    const std::vector<GraphNode> nodes = flattened(executable.graph);
    for (const GraphNode& node : nodes) note_launched(node.action, executable.frees_on_launch);
    Clock start = ready_time(stream);
    start.join(executable.end);
    std::vector<Clock> done(nodes.size());
    std::map<std::size_t, std::size_t> branch_ending_at;
    std::size_t branches = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        Clock after = start;
        std::size_t branch = branches;
        for (const std::size_t earlier : nodes[index].dependencies) {
            after.join(done[earlier]);
            if (branch == branches && branch_ending_at.contains(earlier))
                branch = branch_ending_at.extract(earlier).mapped();
        }
        branches = std::max(branches, branch + 1);
        branch_ending_at[index] = branch;
        if (branch == executable.branches.size())
            executable.branches.emplace_back(&new_stream(executable.device, StreamKind::GraphBranch))->non_blocking =
                true;
        done[index] = enqueue(*executable.branches[branch], nodes[index].action, after);
        executable.end.join(done[index]);
    }
    enqueue(stream, make_action(ActionKind::Marker), executable.end);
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

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long flags) {
    return instantiate("cudaGraphInstantiate", exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long flags) {
    return instantiate("cudaGraphInstantiateWithFlags", exec, graph, flags);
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
    if (running_thread != nullptr) __clinic_unsupported("cudaGraphLaunch in device code");
    return api("cudaGraphLaunch", [&] {
        executable_of(exec);
        launch_graph(*exec, stream_of(stream));
    });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
    return api("cudaGraphExecDestroy", [&] {
        executable_of(exec);
        executables.erase(exec);
    });
}
