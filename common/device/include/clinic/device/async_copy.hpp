/// @file
/// A copy to shared memory that a thread has started. Its data arrives only when something waits for it.
#pragma once

#include <array>
#include <vector>

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// One piece of at most 16 bytes. It stays at its address until it has landed or its block has ended.
struct AsyncCopy {
    const Thread* thread = nullptr;    ///< That started it.
    Address pc = 0;                    ///< In the user's code.
    Address to = 0;                    ///< In `target`.
    Address from = 0;                  ///< In `source`.
    unsigned size = 0;                 ///< In bytes.
    unsigned source_bytes = 0;         ///< The bytes after these are zeros.
    Allocation* target = nullptr;      ///< Null if the checks are off.
    Allocation* source = nullptr;      ///< Null if nothing was read, or the read was faulty.
    std::array<std::byte, 16> data{};  ///< As it was at the start.
    std::vector<abi::Label> labels;    ///< One for each byte, or none.
    bool is_committed = false;         ///< It is in a group that a wait can name.
    bool has_barrier = false;          ///< A wait at a barrier object will land it.
};

}  // namespace clinic::device
