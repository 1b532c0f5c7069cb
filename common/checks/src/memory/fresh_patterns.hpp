// Recognising memory that nothing wrote by what it holds.
#pragma once

#include <utility>
#include <vector>

#include "clinic/checks/shadow.hpp"

namespace clinic::checks {

/// Offsets [first, second) from the start of a range.
using Runs = std::vector<std::pair<std::size_t, std::size_t>>;

/// Memory that the C library wrote unseen no longer holds the pattern of fresh memory, the device's or the host's.
bool holds_fresh_pattern(Address begin, std::size_t size);

/// The parts of the range that hold the pattern of the host's fresh memory, and cannot well do so by chance.
Runs fresh_host_words(Address begin, std::size_t size);

}  // namespace clinic::checks
