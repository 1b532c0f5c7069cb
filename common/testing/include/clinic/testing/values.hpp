#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "clinic/runner/wire.hpp"

namespace clinic {

using runner::ValueKind;

/// A view of one value or of an array, with its type kept as data. Tests pass plain values and vectors.
struct Values {
    const void* data = nullptr;          ///< The first element.
    std::size_t count = 0;               ///< The number of elements.
    std::size_t element_bytes = 1;       ///< The size of each.
    ValueKind kind = ValueKind::Struct;  ///< Their type.
    bool is_array = false;               ///< Otherwise it is one value.

    Values() = default;

    /// Views an array, which must outlive the view.
    template <class T>
    Values(const std::vector<T>& array)
        : data(array.data()), count(array.size()), element_bytes(sizeof(T)), kind(kind_of<T>()), is_array(true) {}

    /// Views one value, which must outlive the view.
    template <class T>
    Values(const T& value) : data(&value), count(1), element_bytes(sizeof(T)), kind(kind_of<T>()) {}

    /// The size of all the elements.
    std::size_t bytes() const { return count * element_bytes; }

    /// The kind that stands for a type.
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
