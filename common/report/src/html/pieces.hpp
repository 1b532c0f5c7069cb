// The pieces that every picture is made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/markup.hpp"

namespace clinic::report::html {

/// Text in which `quoted` words become code.
Markup prose(std::string_view text);
/// "1 byte", "2 bytes".
std::string amount(std::int64_t count, std::string_view noun);
/// "row 3", or "rows 3 to 5".
std::string numbered(std::string_view noun, std::int64_t first, std::int64_t last);
/// " at line 7", or nothing.
std::string at_line(const Place& place);
/// The line after its place. Without its text, only the place; without a place, nothing.
Markup quoted_line(const Place& place, const SourceLookup& source);

/// A drawing whose cells can be selected. Each source line is stored once, however many cells name it.
class Figure {
public:
    explicit Figure(const SourceLookup& source) : source_(source) {}

    /// `meaning` is the text shown on selection.
    Markup cell(std::string_view classes, std::string_view meaning, const Place& place, const Markup& content = {},
                std::string_view style = {});
    Markup finish(const Markup& caption, const Markup& drawing, const Markup& legend) const;

private:
    const SourceLookup& source_;
    std::vector<Place> places_;
};

/// One entry of a legend: a sample cell and what it means.
Markup legend_entry(std::string_view classes, std::string_view meaning, std::string_view content = {});

}  // namespace clinic::report::html
