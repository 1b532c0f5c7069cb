// Findings as a terminal shows them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "clinic/report/report.hpp"

namespace clinic::report {

/// One line of a source file, or nothing when the file cannot be read.
std::string read_source_line(const Place& place);

/// How text is laid out for a terminal.
struct TextStyle {
    bool colour = false;  ///< With ANSI colours.
    int width = 100;      ///< In columns.
    /// Gives the text of a line that is quoted.
    std::function<std::string(const Place&)> source_line = read_source_line;
    std::string program = "clinic";  ///< How the reader starts us.
};

/// A finding as the terminal shows it.
std::string render(const Finding& finding, const TextStyle& style = {});
/// A problem as the terminal shows it.
std::string render(const Problem& problem, const TextStyle& style = {});
/// Errors first, then notes, with a blank line between them.
std::string render(const std::vector<Finding>& findings, const TextStyle& style = {});
/// The table of `run --counters`.
std::string render_counters(const Activity& activity, const TextStyle& style = {});

/// Replaces control characters, so that a user's text cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace clinic::report
