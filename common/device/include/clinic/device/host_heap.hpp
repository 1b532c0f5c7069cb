/// @file
/// The blocks that the program's host code allocates. As in AddressSanitizer, each has a red zone after it, and a freed
/// one waits in a quarantine, so that an access to either can be told from a sound one.
#pragma once

#include <optional>

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

/// One block of the host's heap.
struct HostBlock {
    Address begin = 0;     ///< What the program was given.
    std::size_t size = 0;  ///< What it asked for.
    Address made_at = 0;   ///< The return address of the call that allocated it.
    Address freed_at = 0;  ///< Likewise, and 0 while it lives.
};

/// How many bytes to take from the C library for a block of this size.
std::size_t with_red_zone(std::size_t size);
/// Keeps watch over memory of `with_red_zone(size)` bytes, which may be null, and gives it back.
void* adopt_host_block(void* memory, std::size_t size, Address pc);
/// Frees any block of the C library's, ours or not.
void free_on_host(void* memory, Address pc);
/// The block, live or in quarantine, that holds `address`.
std::optional<HostBlock> host_block_at(Address address);

/// Marks memory of the host's as never written: see abi::kFreshHostWord. Of a very large block, only the two ends.
void fill_with_fresh_words(Address begin, std::size_t size);

/// Announces the access if it touches a red zone or a freed block, and ends the program before it can damage the heap.
void check_host_heap(Address address, std::size_t size, bool writes, Address pc);

}  // namespace clinic::device
