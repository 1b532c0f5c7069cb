#pragma once

#include <span>
#include <string>
#include <vector>

#include "clinic/device/threads.hpp"
#include "clinic/report/place.hpp"

namespace clinic::checks {

/// The threads that wait at one place.
struct WaitingGroup {
    const device::Thread* first = nullptr;
    std::size_t size = 0;
    report::Place place;
    std::vector<report::Place> calls;  ///< Those that led there.

    /// "thread 0 of block 0 and 31 more"
    std::string name() const;
};

std::vector<WaitingGroup> waiting_groups(std::span<device::Block* const> blocks);

}  // namespace clinic::checks
