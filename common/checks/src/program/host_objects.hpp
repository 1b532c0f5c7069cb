// The sizes and names of the host's own memory.
#pragma once

#include "program/debug_info.hpp"

namespace clinic::checks {

/// The heap block, local variable or global that holds `address`. `stack` is the host's, and is live.
std::optional<Object> host_object_at(const CallStack& stack, Address address);
/// The same without a name, which is much quicker for the heap.
std::optional<Object> host_extent_at(const CallStack& stack, Address address);
/// Knows only the latest blocks that were freed.
bool is_freed_on_host(Address address);
bool is_mapped(Address address);

}  // namespace clinic::checks
