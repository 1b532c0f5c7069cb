// What one request of a warp costs.
#pragma once

#include <array>

#include "clinic/device/threads.hpp"

namespace clinic::checks {

struct Request {
    std::array<device::Address, device::kWarpSize> addresses{};  ///< 0 for a lane that takes no part.
    device::Address buffer = 0;
};

/// The number of 32-byte sectors that the lanes touch.
unsigned sectors_of(const Request& request, std::size_t size);
/// The passes over the 32 banks, beyond those that a request of this size always needs.
unsigned conflicts_of(const Request& request, std::size_t size);

}  // namespace clinic::checks
