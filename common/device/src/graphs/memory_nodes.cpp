// The nodes that allocate and free memory.
#include <cstring>

#include "api/memory/stream_ordered.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "graphs/graphs.hpp"
#include "streams/devices.hpp"

using namespace clinic::device;

namespace {

const Allocation& memory_of_node(cudaGraphNode_t node, cudaGraphNodeType type) {
    require(node_of(node).type == type, "the node is of another type");
    return node->steps.front().action.memory->allocation;
}

CUgraphNode_st allocating_node(cudaMemAllocNodeParams& wanted) {
    const cudaMemPoolProps& where = wanted.poolProps;
    require(where.allocType == cudaMemAllocationTypePinned && where.location.type == cudaMemLocationTypeDevice,
            "its poolProps must ask for cudaMemAllocationTypePinned on a device");
    require_device(where.location.id, cudaErrorInvalidValue);
    require(wanted.bytesize != 0, "it allocates nothing");
    Action action =
        prepare_allocation(&wanted.dptr, "cudaGraphAddMemAllocNode", wanted.bytesize, where.location.id, true);
    static constexpr unsigned kNoPeers = 0;
    action.memory->allocation.peers = wanted.accessDescCount == 0 ? &kNoPeers : nullptr;
    return node_for(std::move(action));
}

}  // namespace

cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                     size_t count, cudaMemAllocNodeParams* wanted) {
    return add_node("cudaGraphAddMemAllocNode", node, graph, after, count,
                    [&] { return allocating_node(output(wanted)); });
}

cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                    size_t count, void* pointer) {
    return add_node("cudaGraphAddMemFreeNode", node, graph, after, count,
                    [&] { return node_for(prepare_free_node(pointer)); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams* given) {
    return api("cudaGraphMemAllocNodeGetParams", [&] {
        const Allocation& memory = memory_of_node(node, cudaGraphNodeTypeMemAlloc);
        output(given) = {.poolProps = {.allocType = cudaMemAllocationTypePinned,
                                       .location = {cudaMemLocationTypeDevice, memory.device}},
                         .bytesize = memory.size,
                         .dptr = pointer_to(memory.begin)};
    });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void* pointer_to_set) {
    return api("cudaGraphMemFreeNodeGetParams", [&] {
        output(static_cast<void**>(pointer_to_set)) = pointer_to(memory_of_node(node, cudaGraphNodeTypeMemFree).begin);
    });
}

// Nothing is kept for later launches, so what is reserved is what is in use.
cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute, void* value) {
    return api("cudaDeviceGetGraphMemAttribute", [&] {
        require_device(device);
        if (attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh)
            __clinic_unsupported("the high-water mark of graphs' memory");
        output(static_cast<std::uint64_t*>(value)) = graph_bytes_in_use(device);
    });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
    return api("cudaDeviceGraphMemTrim", [&] { require_device(device); });
}
