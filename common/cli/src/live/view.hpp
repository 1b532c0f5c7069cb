// What the live terminal shows, as a function of its state.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/report/text.hpp"
#include "clinic/workbook/workspace.hpp"
#include "live/terminal.hpp"

namespace clinic::cli {

enum class Page { Lesson, Text, Primer, List };

struct LiveState {
    const std::vector<workbook::Lesson>* lessons = nullptr;
    std::string language;
    workbook::Progress progress;

    std::size_t current = 0;
    std::string file;
    std::optional<report::Report> report;  ///< The last verdict, which stays up while the next is made.
    std::string remarks;
    bool checking = false;

    Page page = Page::Lesson;
    std::size_t scroll = 0;
    std::size_t selected = 0;  ///< In the list.
    bool unfolded = false;
    bool showing_hints = false;
    bool confirming_reset = false;
    std::string notice;  ///< Stays until the next key or save.

    const workbook::Lesson& lesson() const { return (*lessons)[current]; }
};

/// One line for each row of the terminal. It also keeps `scroll` within the page.
std::vector<std::string> compose_frame(LiveState& state, TerminalSize size, const report::TextStyle& style);

}  // namespace clinic::cli
