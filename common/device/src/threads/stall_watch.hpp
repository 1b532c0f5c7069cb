#pragma once

#include <span>

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// Tells threads that spin from threads that work. It is asked once a round, about the threads that yielded in it.
class StallWatch {
public:
    /// Whether all of them have, for some rounds, only read values that they had read before.
    bool needs_other_blocks(std::span<Thread* const> yielded);
    /// Whether they will spin for ever.
    bool is_endless(std::span<Thread* const> yielded);

private:
    std::uint64_t stalled_rounds_ = 0;
    std::uint64_t patience_ = 32;
    std::uint64_t quiet_rounds_ = 0;
    std::uint64_t changes_seen_ = 0;
};

}  // namespace clinic::device
