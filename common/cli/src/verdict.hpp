// A report as the commands present it.
#pragma once

#include <string>
#include <vector>

#include "clinic/report/text.hpp"
#include "clinic/workbook/lesson.hpp"
#include "command.hpp"

namespace clinic::cli {

/// Everything that a report has to say, the first thing to fix first: errors, the problem, failed tests, notes.
std::vector<std::string> complaints_in(const report::Report& report, const report::TextStyle& style);

/// One line: passed or failed, which lesson and file, and how many of what.
std::string summary_of(const workbook::Lesson& lesson, const report::Report& report, const report::TextStyle& style);

std::string render_hints(const workbook::Lesson& lesson, std::size_t count, const report::TextStyle& style);

int exit_status_of(const report::Report& report);

/// The options that `run` and `check` share.
struct ReportFiles {
    std::string json;
    std::string html;

    void declare(Arguments& arguments);
    /// Throws at once if a file could not be written, or would replace a program.
    void require_writable() const;
    void write(const report::Report& report) const;
};

/// Checks a file, prints the verdict, and gives the exit status. With no file it is the workspace's, and progress is
/// recorded.
struct LessonCheck {
    std::string file;
    std::string backend = "cpu";
    std::string seed;
    double timeout = 0;
    bool catch_output = false;
    bool with_hidden = false;
    bool brief = false;
    ReportFiles files;

    int run(Context& context, const workbook::Lesson& lesson) const;
};

}  // namespace clinic::cli
