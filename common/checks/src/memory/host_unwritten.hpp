// Host memory into which unwritten device memory was copied.
#pragma once

#include <utility>
#include <vector>

#include "clinic/checks/access.hpp"

namespace clinic::checks {

/// Offsets [first, second) from the start of a copy.
using Runs = std::vector<std::pair<std::size_t, std::size_t>>;

/// The device memory from which a copy's first byte came.
struct UnwrittenOrigin {
    const device::Allocation* allocation = nullptr;
    std::uint64_t serial = 0;
    Address address = 0;
};

bool has_unwritten_on_host();
/// The range was overwritten, and only `runs` of it are unwritten now.
void set_unwritten_on_host(Address begin, std::size_t size, const Runs& runs, const UnwrittenOrigin& origin);
UnwrittenOrigin find_unwritten_on_host(Address begin, std::size_t size, Runs& runs);
void forget_unwritten_on_host(Address begin, std::size_t size);

void check_written_on_host(const Access& access);

}  // namespace clinic::checks
