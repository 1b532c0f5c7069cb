// Memory whose life starts and ends at points in a stream or a graph.
#pragma once

#include "clinic/device/allocation.hpp"
#include "clinic/device/work.hpp"

namespace clinic::device {

/// What a graph's node allocates. Its address is the same in every launch, so it is kept while any graph names it.
struct GraphMemory {
    explicit GraphMemory(Allocation& allocated);
    GraphMemory(const GraphMemory&) = delete;
    GraphMemory& operator=(const GraphMemory&) = delete;
    ~GraphMemory();

    Allocation& allocation;
    std::uint64_t serial;
    bool is_allocated = false;   ///< By the launches and calls so far, whether or not their work has run.
    bool has_free_node = false;  ///< In any graph.
};

/// Allocates on `device`, and gives the action at which that takes effect. For a size of 0 it does nothing.
Action prepare_allocation(void** result, const char* call, std::size_t size, int device, bool is_for_graph);
/// The action of a graph's node that frees memory of a graph's.
Action prepare_free_node(void* pointer);
/// Notes what the action will do when its graph's launch runs. Refuses a launch that would allocate twice.
void note_launched(const Action& action, bool frees_first);

/// Whether the program has freed it, though that may not have taken effect yet.
bool is_given_back(const Allocation& allocation);
/// cudaFree, which waits for nothing if the memory is stream-ordered.
void free_at_once(Allocation& allocation);
/// The bytes that graphs have allocated on a device.
std::size_t graph_bytes_in_use(int device);

}  // namespace clinic::device
