// Test data. It depends only on the seed and the test case's name, so it is the same on every run and machine.
#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace clinic {

/// Overwrites the numbers with ones from `low` to `high`. Whole numbers include both ends.
void fill_randomly(void* numbers, std::size_t count, std::size_t element_bytes, bool real, double low, double high);

/// Numbers between `low` and `high`, decided by the test's seed.
template <class T>
std::vector<T> random_values(std::size_t count, double low, double high) {
    static_assert(std::is_arithmetic_v<T>);
    std::vector<T> values(count);
    fill_randomly(values.data(), count, sizeof(T), std::is_floating_point_v<T>, low, high);
    return values;
}

/// One such number.
template <class T>
T random_value(double low, double high) {
    return random_values<T>(1, low, high)[0];
}

}  // namespace clinic
