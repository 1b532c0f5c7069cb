#include "live/view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "markdown.hpp"
#include "output.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

using Lines = std::vector<std::string>;
using report::TextStyle;

std::size_t lessons_done(const LiveState& state) {
    return std::count_if(state.lessons->begin(), state.lessons->end(),
                         [&state](const workbook::Lesson& lesson) { return state.progress.of(lesson).done; });
}

bool has_passed(const LiveState& state) { return state.report && state.report->passed; }

std::string rule(const std::string& label, const TextStyle& style) {
    const std::string start = label.empty() ? "" : "-- " + label + " ";
    const auto width = static_cast<std::size_t>(style.width);
    return paint(start + std::string(width - std::min(width, display_width(start)), '-'), Role::Faint, style);
}

std::string progress_bar(const LiveState& state, const TextStyle& style) {
    const std::size_t done = lessons_done(state);
    const std::size_t total = state.lessons->size();
    const std::size_t cells = std::clamp(style.width - 40, 5, 30);
    const std::size_t filled =
        (done * cells + total - 1) / total - (done != total && done * cells > (cells - 1) * total ? 1 : 0);
    return fmt::format("{}  [{}{}] {} of {} done", paint("Kernel Clinic", Role::Strong, style),
                       paint(std::string(filled, '#'), Role::Good, style), std::string(cells - filled, '.'), done,
                       total);
}

std::string status_line(const LiveState& state, const TextStyle& style) {
    if (state.checking) return fmt::format("Checking {} ...", report::printable(state.lesson().id));
    if (state.report) return summary_of(state.lesson(), *state.report, style);
    return paint("NOT CHECKED ", Role::Bad, style) + report::printable(state.lesson().id);
}

std::string passed_page(const LiveState& state, const TextStyle& style) {
    const bool finished = lessons_done(state) == state.lessons->size();
    const std::string praise = state.lesson().is_problem() ? "Solved." : "Mended.";
    return render_markdown(finished ? "That was the last one. `clinic run FILE.cu` checks programs of your own."
                                    : praise + " Press **n** for the next lesson when you are ready.",
                           style) +
           '\n' + render_page(state.lesson().solution_folder() / "README.md", state.language, style);
}

std::string lesson_page(const LiveState& state, const TextStyle& style) {
    const workbook::Lesson& lesson = state.lesson();
    std::string page = state.remarks.empty() ? "" : indented(state.remarks, "") + '\n';
    if (state.showing_hints) page += render_hints(lesson, state.progress.of(lesson).hints_seen, style) + '\n';
    if (has_passed(state)) return page + passed_page(state, style);

    const Lines complaints = state.report ? complaints_in(*state.report, style) : Lines{};
    const std::size_t shown = state.unfolded ? complaints.size() : std::min<std::size_t>(complaints.size(), 1);
    for (std::size_t index = 0; index < shown; ++index) page += complaints[index] + '\n';
    if (shown < complaints.size()) {
        page +=
            paint(fmt::format("+ {} more. Press m to unfold.", complaints.size() - shown), Role::Faint, style) + '\n';
    }
    if (!complaints.empty()) page += rule("The lesson", style) + '\n';
    return page + render_page(lesson.folder() / "README.md", state.language, style);
}

Lines list_page(const LiveState& state, const TextStyle& style) {
    Lines lines;
    for (const workbook::Lesson& lesson : *state.lessons) {
        const bool selected = lines.size() == state.selected;
        const std::string line = report::printable(fmt::format("{} [{}] {:13} {:36} {}", selected ? '>' : ' ',
                                                               state.progress.of(lesson).done ? 'x' : ' ',
                                                               lesson.chapter, lesson.title, lesson.id));
        const std::string cut = wrapped(line, style.width).front();
        lines.push_back(selected ? paint(cut, Role::Selected, style) : cut);
    }
    return lines;
}

Lines body_of(const LiveState& state, const TextStyle& style) {
    if (state.page == Page::List) return list_page(state, style);
    if (state.page == Page::Lesson) return lines_of(lesson_page(state, style));
    const std::filesystem::path folder = state.lesson().folder();
    return lines_of(
        render_page((state.page == Page::Text ? folder : folder.parent_path()) / "README.md", state.language, style));
}

std::string key_help(const LiveState& state, const TextStyle& style) {
    const auto key = [&style](const char* name, const char* meaning) {
        return fmt::format("{}:{}  ", paint(name, Role::Strong, style), meaning);
    };
    if (state.confirming_reset)
        return "Put the original file back? Yours is kept beside it.  " + key("y", "yes") + key("n", "no");
    if (state.page == Page::List)
        return key("Up/Down", "choose") + key("Enter", "open") + key("l", "back") + key("q", "quit");
    if (state.page != Page::Lesson) return key("Enter", "back") + key("Up/Down", "scroll") + key("q", "quit");
    return key("t", "text") + key("h", "hint") + key("n", "next") + key("l", "list") + key("c", "chapter") +
           key("p", "picture") + key("r", "reset") + key("q", "quit");
}

void append_wrapped(Lines& lines, const std::string& text, std::size_t columns) {
    for (std::string& line : wrapped(text, columns)) lines.push_back(std::move(line));
}

}  // namespace

Lines compose_frame(LiveState& state, TerminalSize size, const TextStyle& style) {
    Lines frame{progress_bar(state, style)};
    append_wrapped(frame, "File: " + report::printable(state.file), size.columns);
    append_wrapped(frame, status_line(state, style), size.columns);
    frame.push_back(
        rule(wrapped(report::printable(state.lesson().title), std::max(style.width - 6, 1)).front(), style));

    Lines footer;
    if (!state.notice.empty()) append_wrapped(footer, report::printable(state.notice), size.columns);
    append_wrapped(footer, key_help(state, style), size.columns);

    Lines body;
    for (const std::string& line : body_of(state, style)) {
        for (std::string& part : wrapped(line, size.columns, "      ")) body.push_back(std::move(part));
    }
    const std::size_t taken = frame.size() + footer.size() + 1;
    const std::size_t room = size.rows > taken ? size.rows - taken : 1;
    if (state.page == Page::List) {
        state.scroll =
            std::clamp(state.scroll, state.selected + 1 - std::min(state.selected + 1, room), state.selected);
    }
    state.scroll = std::min(state.scroll, body.size() - std::min(body.size(), room));
    const std::size_t below = body.size() - std::min(body.size(), state.scroll + room);
    body.resize(std::max(body.size(), state.scroll + room));
    for (std::size_t row = 0; row < room; ++row) frame.push_back(body[state.scroll + row]);

    frame.push_back(rule(below == 0 ? "" : counted(below, "more line") + ": Down or Space", style));
    frame.insert(frame.end(), footer.begin(), footer.end());
    // In a tiny window the top goes first, so that the way out is still shown.
    if (frame.size() > size.rows) frame.erase(frame.begin(), frame.end() - static_cast<std::ptrdiff_t>(size.rows));
    frame.resize(size.rows);
    return frame;
}

}  // namespace clinic::cli
