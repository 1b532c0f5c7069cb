#include "clinic/testing/random.hpp"

#include <cmath>

#include "clinic/runner/wire.hpp"
#include "session.hpp"

namespace clinic {
namespace {

/// SplitMix64, in [0, 1). The standard distributions give different numbers with different libraries.
double next_fraction(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

}  // namespace

void fill_randomly(void* numbers, std::size_t count, std::size_t element_bytes, bool real, double low, double high) {
    std::uint64_t& state = testing::session().current.random_state;
    auto* next = static_cast<char*>(numbers);
    for (std::size_t index = 0; index < count; ++index, next += element_bytes) {
        const double fraction = next_fraction(state);
        if (real) {
            runner::store_number(next, runner::ValueKind::Real, element_bytes, low + fraction * (high - low));
        } else {
            const auto whole = static_cast<std::int64_t>(low) + static_cast<std::int64_t>(fraction * (high - low + 1));
            std::memcpy(next, &whole, element_bytes);
        }
    }
}

}  // namespace clinic
