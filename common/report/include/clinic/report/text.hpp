// Findings as a terminal shows them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clinic/report/report.hpp"

namespace clinic::report {

/// One line of a source file, or nothing when the file cannot be read.
std::string read_source_line(const Place& place);

struct TextStyle {
    bool colour = false;
    int width = 100;
    std::function<std::string(const Place&)> source_line = read_source_line;
    std::string program = "clinic";  ///< How the reader starts us.
};

std::string render(const Finding& finding, const TextStyle& style = {});
std::string render(const Problem& problem, const TextStyle& style = {});
/// Errors first, then notes, with a blank line between them.
std::string render(const std::vector<Finding>& findings, const TextStyle& style = {});
/// The table of `run --counters`.
std::string render_counters(const Activity& activity, const TextStyle& style = {});

/// Replaces control characters, so that a user's text cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace clinic::report
