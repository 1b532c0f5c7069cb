// Building graphs, and asking about them.
#include "graphs/graphs.hpp"

#include <cstring>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "api/launching.hpp"
#include "api/memory/copying.hpp"
#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

using Nodes = std::vector<cudaGraphNode_t>;

std::map<cudaGraph_t, Graph> graphs;
std::set<cudaGraphNode_t> live_nodes;

cudaGraphNode_t insert_node(Graph& graph, CUgraphNode_st node) {
    node.owner = &graph;
    return *live_nodes.insert(graph.nodes.emplace_back(std::make_shared<CUgraphNode_st>(std::move(node))).get()).first;
}

CUgraphNode_st kernel_node(const cudaKernelNodeParams* launch) {
    require(launch != nullptr, "its parameters are a null pointer");
    if (launch->extra != nullptr) __clinic_unsupported("the `extra` parameters of a kernel node");
    CUgraphNode_st node = node_for(
        prepare_launch(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams, launch->sharedMemBytes));
    node.kernel = launch->func;
    return node;
}

CUgraphNode_st copy_node(const Transfer& transfer) {
    require(transfer.bytes() != 0, "it copies nothing");
    return node_for(prepare_transfer(transfer));
}

/// A memset node repeats a value of up to four bytes, where a transfer repeats one.
CUgraphNode_st memset_node(const cudaMemsetParams* fill) {
    require(fill != nullptr, "its parameters are a null pointer");
    const std::size_t size = fill->elementSize;
    require(size == 1 || size == 2 || size == 4, "its elements must have 1, 2 or 4 bytes");
    const std::size_t width = fill->width * size;
    const Transfer transfer = fill_of({fill->dst, fill->height > 1 ? fill->pitch : width}, 0, {width, fill->height, 1});
    CUgraphNode_st node = copy_node(transfer);
    std::function<void()>& run = node.steps.front().action.run;
    run = [clear = run, transfer, size, value = fill->value] {
        clear();
        if (transfer.to.is_gone()) return;
        transfer.for_each_row([&](Address row, Address /*from*/, std::size_t bytes) {
            for (std::size_t at = 0; at < bytes; at += size) std::memcpy(pointer_to(row + at), &value, size);
        });
    };
    return node;
}

void forbid_memory_nodes(const Graph& graph) {
    require(!has_memory_nodes(graph), "its graph allocates or frees memory", cudaErrorNotSupported);
}

CUgraphNode_st child_node(const Graph& child) {
    forbid_memory_nodes(child);
    return {cudaGraphNodeTypeGraph, flattened(child)};
}

CUgraphNode_st& member_of(const Graph& graph, cudaGraphNode_t handle) {
    require(node_of(handle).owner == &graph, "one of its nodes belongs to another graph");
    return *handle;
}

bool depends_on(const CUgraphNode_st& node, cudaGraphNode_t earlier) {
    return std::find(node.dependencies.begin(), node.dependencies.end(), earlier) != node.dependencies.end();
}

template <class Wanted>
Nodes nodes_where(const Graph& graph, Wanted wanted) {
    Nodes found;
    for (const auto& node : graph.nodes) {
        if (wanted(*node)) found.push_back(node.get());
    }
    return found;
}

/// With no list, gives the count. Otherwise fills the list, padding it with nulls.
void list_nodes(const Nodes& found, cudaGraphNode_t* list, std::size_t* count) {
    std::size_t& room = output(count);
    for (std::size_t i = 0; list != nullptr && i < room; ++i) list[i] = i < found.size() ? found[i] : nullptr;
    room = list != nullptr ? std::min(room, found.size()) : found.size();
}

cudaError_t change_edges(const char* call, cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                         std::size_t count, bool adds) {
    return api(call, [&] {
        const Graph& graph = graph_of(handle);
        require(count == 0 || (from != nullptr && to != nullptr), "a list of nodes is null");
        for (std::size_t i = 0; i < count; ++i) {
            CUgraphNode_st& later = member_of(graph, to[i]);
            require(depends_on(later, &member_of(graph, from[i])) != adds,
                    adds ? "the graph has this dependency already" : "the graph has no such dependency");
            if (adds)
                later.dependencies.push_back(from[i]);
            else
                std::erase(later.dependencies, from[i]);
        }
    });
}

}  // namespace

CUgraphNode_st node_for(Action action) {
    const bool is_memset = action.name.find("Memset") != std::string::npos;
    CUgraphNode_st node;
    if (action.kind == ActionKind::Transfer) node.type = is_memset ? cudaGraphNodeTypeMemset : cudaGraphNodeTypeMemcpy;
    if (action.kind == ActionKind::Library) node.type = cudaGraphNodeTypeKernel;
    if (action.kind == ActionKind::Allocate) node.type = cudaGraphNodeTypeMemAlloc;
    if (action.kind == ActionKind::Free) node.type = cudaGraphNodeTypeMemFree;
    if (action.kind == ActionKind::HostFunction) node.type = cudaGraphNodeTypeHost;
    if (action.kind == ActionKind::Kernel) {
        node.type = cudaGraphNodeTypeKernel;
        node.kernel = reinterpret_cast<void*>(action.launch->kernel->facts.entry);
    }
    node.steps.push_back({std::move(action), {}});
    return node;
}

cudaError_t add_node(const char* call, cudaGraphNode_t* handle, cudaGraph_t to, const cudaGraphNode_t* after,
                     std::size_t count, const std::function<CUgraphNode_st()>& make) {
    return api(call, [&] {
        Graph& graph = graph_of(to);
        cudaGraphNode_t& result = output(handle);
        require(after != nullptr || count == 0, "its list of dependencies is null");
        CUgraphNode_st node = make();
        for (cudaGraphNode_t earlier : std::span(after, count)) node.dependencies.push_back(&member_of(graph, earlier));
        result = insert_node(graph, std::move(node));
    });
}

Graph& graph_of(cudaGraph_t handle) {
    require(handle != nullptr, "its graph is null");
    Graph& graph = graphs[handle];
    require(!graph.destroyed, "its graph was destroyed");
    // A capture leaves plain actions, which get their handles when the program first uses the graph.
    for (GraphNode& captured : std::exchange(handle->nodes, {})) {
        CUgraphNode_st node = node_for(std::move(captured.action));
        for (const std::size_t earlier : captured.dependencies) node.dependencies.push_back(graph.nodes[earlier].get());
        insert_node(graph, std::move(node));
    }
    return graph;
}

CUgraphNode_st& node_of(cudaGraphNode_t handle) {
    require(live_nodes.contains(handle), "one of its nodes was never added, or was destroyed");
    return *handle;
}

bool has_memory_nodes(const Graph& graph) {
    return std::any_of(graph.nodes.begin(), graph.nodes.end(),
                       [](const auto& node) { return node->type >= cudaGraphNodeTypeMemAlloc; });
}

void set_launch(CUgraphNode_st& node, const cudaKernelNodeParams* launch) {
    require(node.type == cudaGraphNodeTypeKernel, "the node is not a kernel's");
    node.steps = kernel_node(launch).steps;
    node.kernel = launch->func;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
    return api("cudaGraphCreate", [&] {
        require(flags == 0, "its flags must be 0");
        output(graph) = new CUgraph_st;
    });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
    return api("cudaGraphClone", [&] {
        forbid_memory_nodes(graph_of(graph));
        Graph snapshot = snapshot_of(graph_of(graph));
        Graph& copy = graphs[output(clone) = new CUgraph_st] = std::move(snapshot);
        for (const auto& node : copy.nodes) {
            node->owner = &copy;
            live_nodes.insert(node.get());
        }
    });
}

// The handle is kept, so that a later use of it is refused.
cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return api("cudaGraphDestroy", [&] {
        for (const auto& node : graph_of(graph).nodes) live_nodes.erase(node.get());
        graph_of(graph) = {.destroyed = true};
    });
}

#define CLINIC_ADD_NODE(kind, made, ...)                                                                   \
    cudaError_t cudaGraphAdd##kind(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after, \
                                   size_t count __VA_OPT__(, ) __VA_ARGS__) {                              \
        return add_node("cudaGraphAdd" #kind, node, graph, after, count, [&] { return made; });            \
    }
CLINIC_ADD_NODE(EmptyNode, CUgraphNode_st{})
CLINIC_ADD_NODE(KernelNode, kernel_node(launch), const cudaKernelNodeParams* launch)
CLINIC_ADD_NODE(MemsetNode, memset_node(fill), const cudaMemsetParams* fill)
CLINIC_ADD_NODE(MemcpyNode, copy_node(transfer_of(output(copy))), const cudaMemcpy3DParms* copy)
CLINIC_ADD_NODE(MemcpyNode1D, copy_node({side_at(dst), side_at(src), size, 1, 1, kind}), void* dst, const void* src,
                size_t size, cudaMemcpyKind kind)
CLINIC_ADD_NODE(HostNode,
                node_for(make_action(ActionKind::HostFunction, [host = output(call)] { host.fn(host.userData); })),
                const cudaHostNodeParams* call)
CLINIC_ADD_NODE(ChildGraphNode, child_node(graph_of(child)), cudaGraph_t child)

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    return api("cudaGraphDestroyNode", [&] {
        Graph& graph = *node_of(node).owner;
        forbid_memory_nodes(graph);
        live_nodes.erase(node);
        for (const auto& other : graph.nodes) std::erase(other->dependencies, node);
        std::erase_if(graph.nodes, [&](const auto& other) { return other.get() == node; });
    });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* /*data*/, size_t count) {
    return change_edges("cudaGraphAddDependencies", graph, from, to, count, true);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* /*data*/, size_t count) {
    return change_edges("cudaGraphRemoveDependencies", graph, from, to, count, false);
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    const auto any = [](const CUgraphNode_st& /*node*/) { return true; };
    return api("cudaGraphGetNodes", [&] { list_nodes(nodes_where(graph_of(graph), any), nodes, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    const auto is_root = [](const CUgraphNode_st& node) { return node.dependencies.empty(); };
    return api("cudaGraphGetRootNodes", [&] { list_nodes(nodes_where(graph_of(graph), is_root), nodes, count); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* /*data*/, size_t* count) {
    return api("cudaGraphGetEdges", [&] {
        Nodes starts;
        Nodes ends;
        for (const auto& node : graph_of(graph).nodes) {
            starts.insert(starts.end(), node->dependencies.begin(), node->dependencies.end());
            ends.resize(starts.size(), node.get());
        }
        std::size_t room = output(count);
        list_nodes(starts, from, &room);
        list_nodes(ends, to, count);
    });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* /*data*/,
                                         size_t* count) {
    return api("cudaGraphNodeGetDependencies", [&] { list_nodes(node_of(node).dependencies, nodes, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* /*data*/,
                                           size_t* count) {
    const auto follows = [&](const CUgraphNode_st& other) { return depends_on(other, node); };
    return api("cudaGraphNodeGetDependentNodes",
               [&] { list_nodes(nodes_where(*node_of(node).owner, follows), nodes, count); });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
    return api("cudaGraphNodeGetType", [&] { output(type) = node_of(node).type; });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* launch) {
    return api("cudaGraphKernelNodeGetParams", [&] {
        require(node_of(node).type == cudaGraphNodeTypeKernel, "the node is not a kernel's");
        if (!node->steps.front().action.launch) __clinic_unsupported("the parameters of a library's kernel");
        const Launch& known = *node->steps.front().action.launch;
        output(launch) = {node->kernel,
                          known.grid,
                          known.block,
                          static_cast<unsigned>(known.shared_bytes),
                          const_cast<void**>(known.arguments.data()),
                          nullptr};
    });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
    return api("cudaGraphKernelNodeSetParams", [&] { set_launch(node_of(node), launch); });
}
