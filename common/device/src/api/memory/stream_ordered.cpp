#include "api/memory/stream_ordered.hpp"

#include <cstring>
#include <map>
#include <set>

#include "api/memory/allocating.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

constexpr unsigned kFromGraph = 1;

/// Serials of allocations whose cudaFreeAsync is queued.
std::set<std::uint64_t> being_freed;
std::map<std::uint64_t, std::weak_ptr<GraphMemory>> graph_memories;

std::shared_ptr<GraphMemory> graph_memory_of(const Allocation& allocation) {
    const auto found = graph_memories.find(allocation.serial);
    return found != graph_memories.end() ? found->second.lock() : nullptr;
}

/// An action that counts as a write of all the memory, so that work which does not wait for it is found.
Action whole_memory_action(ActionKind kind, Allocation& allocation, const std::function<void()>& before,
                           const std::function<void()>& after) {
    Action action = make_action(kind, [&allocation, serial = allocation.serial, before, after] {
        if (!allocation.live || allocation.serial != serial) return;
        if (before) before();
        touch(allocation.begin, allocation.size, AccessKind::Write);
        if (after) after();
    });
    action.memory = graph_memory_of(allocation);
    return action;
}

void wake(Allocation& allocation) {
    allocation.is_dormant = false;
    std::memset(pointer_to(allocation.begin), kFreshByte, allocation.size);
    events.renewed(allocation);
}

Action freeing_action(Allocation& allocation) {
    const bool is_graphs = graph_memory_of(allocation) != nullptr;
    return whole_memory_action(ActionKind::Free, allocation, {}, [&allocation, is_graphs, at = current_call()->stack] {
        being_freed.erase(allocation.serial);
        allocation.freed_at = at;
        allocation.is_dormant = is_graphs;
        if (!is_graphs) release(allocation, at);
    });
}

}  // namespace

GraphMemory::GraphMemory(Allocation& allocated) : allocation(allocated), serial(allocated.serial) {}

GraphMemory::~GraphMemory() {
    graph_memories.erase(serial);
    if (allocation.live && allocation.serial == serial && !is_allocated) release(allocation, allocation.freed_at);
}

Action prepare_allocation(void** result, const char* call, std::size_t size, int device, bool is_for_graph) {
    const int current = current_device().number;
    choose_device(device);
    const std::shared_ptr<void> choose_again(nullptr, [current](void*) { choose_device(current); });
    Allocation* allocation = allocate_into(result, call, Space::Global, size);
    if (allocation == nullptr) return make_action(ActionKind::Marker);
    allocation->is_stream_ordered = true;
    if (!is_for_graph) return whole_memory_action(ActionKind::Allocate, *allocation, {}, {});
    const auto memory = std::make_shared<GraphMemory>(*allocation);
    graph_memories[allocation->serial] = memory;
    allocation->is_dormant = true;
    allocation->flags = kFromGraph;
    return whole_memory_action(ActionKind::Allocate, *allocation, [allocation] { wake(*allocation); }, {});
}

Action prepare_free_node(void* pointer) {
    Allocation* allocation = find_allocation(address_of(pointer));
    const auto memory = allocation != nullptr ? graph_memory_of(*allocation) : nullptr;
    involve(address_of(pointer));
    if (!memory || allocation->begin != address_of(pointer)) {
        refuse(cudaErrorInvalidValue, "a graph can free only memory that a graph allocates",
               "Free other memory outside the capture, after the graph's last launch.");
    }
    require(!std::exchange(memory->has_free_node, true), "a graph frees this memory already");
    return freeing_action(*allocation);
}

void note_launched(const Action& action, bool frees_first) {
    if (!action.memory) return;
    const bool allocates = action.kind == ActionKind::Allocate;
    if (allocates && action.memory->is_allocated && !frees_first) {
        refuse(cudaErrorInvalidValue, "the memory that the graph's last launch allocated has not been freed",
               "Free it in the graph or between launches, or instantiate the graph with "
               "cudaGraphInstantiateFlagAutoFreeOnLaunch.");
    }
    require(allocates || action.memory->is_allocated, "the graph frees memory that is not allocated");
    action.memory->is_allocated = allocates;
}

bool is_given_back(const Allocation& allocation) {
    const auto memory = graph_memory_of(allocation);
    return memory ? !memory->is_allocated : being_freed.contains(allocation.serial);
}

void free_at_once(Allocation& allocation) {
    const auto memory = graph_memory_of(allocation);
    if (!memory) return release(allocation, current_call()->stack);
    memory->is_allocated = false;
    allocation.is_dormant = true;
    allocation.freed_at = current_call()->stack;
}

std::size_t graph_bytes_in_use(int device) {
    std::size_t bytes = 0;
    for (const Allocation* each : live_allocations()) {
        if (each->is_stream_ordered && each->flags == kFromGraph && each->device == device && !is_given_back(*each))
            bytes += each->size;
    }
    return bytes;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
    return api("cudaFreeAsync", [&] {
        Stream& target = stream_of(stream);
        if (pointer == nullptr) return;
        if (target.capture) return void(enqueue(target, prepare_free_node(pointer)));
        forbid_during_capture();
        Allocation& allocation = allocation_to_free(pointer, {Space::Global, Space::Managed});
        require(allocation.space != Space::Managed, "managed memory needs cudaFree", cudaErrorNotSupported);
        const Action action = freeing_action(allocation);
        note_launched(action, false);
        being_freed.insert(allocation.serial);
        allocation.freed_at = current_call()->stack;
        enqueue(target, action);
    });
}
