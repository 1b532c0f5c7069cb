#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "clinic/runner/wire.hpp"

namespace clinic {

using runner::ValueKind;

/// A view of one value or of an array, with its type kept as data. Tests pass plain values and vectors.
struct Values {
    const void* data = nullptr;
    std::size_t count = 0;
    std::size_t element_bytes = 1;
    ValueKind kind = ValueKind::Struct;
    bool is_array = false;

    Values() = default;

    template <class T>
    Values(const std::vector<T>& array)
        : data(array.data()), count(array.size()), element_bytes(sizeof(T)), kind(kind_of<T>()), is_array(true) {}

    template <class T>
    Values(const T& value) : data(&value), count(1), element_bytes(sizeof(T)), kind(kind_of<T>()) {}

    std::size_t bytes() const { return count * element_bytes; }

    template <class T>
    static constexpr ValueKind kind_of() {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_array_v<T>,
                      "Only numbers, plain structs and vectors of them can be sent to the learner's process.");
        if (std::is_floating_point_v<T>) return ValueKind::Real;
        if (std::is_signed_v<T> || std::is_enum_v<T>) return ValueKind::Signed;
        return std::is_integral_v<T> ? ValueKind::Unsigned : ValueKind::Struct;
    }
};

}  // namespace clinic
