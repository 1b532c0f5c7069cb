// The few questions that only the text of the user's line can answer. Comments and literals play no part in them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "clinic/report/place.hpp"

namespace clinic::checks {

class SourceLine {
public:
    /// Empty when the file cannot be read.
    explicit SourceLine(const report::Place& place);

    bool mentions(std::string_view name) const;
    /// Whether the name stands to the left of a plain `=`.
    bool assigns_through(std::string_view name) const;
    /// Whether the line has `type*`, or the same for its unsigned form such as `uchar4`.
    bool has_pointer_to(std::string_view type) const;

    struct Subscript {
        std::string array;
        bool starts_in_first_row = false;  ///< `a[0][i]`
        bool is_only_an_address = false;   ///< `&a[i]`, unless an atomic is given it.
    };
    /// The `name[...]` that reaches this column, which compilers put at either end of it, or else the line's only
    /// array. The column can be off, since it is the translation's.
    std::optional<Subscript> subscript_at(std::size_t column) const;

private:
    std::size_t find_name(std::string_view name, std::size_t from = 0) const;
    std::size_t start_of_name_before(std::size_t end) const;
    bool takes_address_of(std::size_t start) const;

    std::string code_;
};

}  // namespace clinic::checks
