#include "output.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cwchar>

#include "clinic/report/commands.hpp"

namespace clinic::cli {
namespace {

/// One character or one colour code.
struct Glyph {
    std::string_view bytes;
    std::size_t columns = 0;
};

Glyph first_glyph(std::string_view text) {
    if (text.starts_with("\x1b[")) return {text.substr(0, std::min(text.find('m'), text.size() - 1) + 1), 0};
    std::mbstate_t state{};
    wchar_t character = 0;
    const std::size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
    if (length == 0 || length > text.size()) return {text.substr(0, 1), 1};
    return {text.substr(0, length), static_cast<std::size_t>(std::max(wcwidth(character), 0))};
}

/// Chinese text never starts a line with one of these.
bool closes_phrase(std::string_view character) {
    return std::string_view("，。、；：？！）”").find(character) != std::string_view::npos;
}

const char* colour_code(Role role) {
    switch (role) {
        case Role::Good: return "1;32";
        case Role::Bad: return "1;31";
        case Role::Strong: return "1";
        case Role::Faint: return "2";
        case Role::Code: return "36";
        case Role::Selected: return "7";
    }
    return "0";
}

}  // namespace

report::TextStyle style_for(std::FILE* stream) {
    report::TextStyle style{.program = report::program_name()};
    if (isatty(fileno(stream)) == 0) return style;
    const char* no_colour = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    style.colour =
        (no_colour == nullptr || *no_colour == '\0') && (terminal == nullptr || terminal != std::string("dumb"));
    winsize size{};
    const bool known = ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col != 0;
    style.width = known ? std::clamp<int>(size.ws_col, 20, style.width) : 80;
    return style;
}

std::string paint(std::string_view text, Role role, const report::TextStyle& style) {
    return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour_code(role), text) : std::string(text);
}

void remark(const std::string& message) {
    fmt::print(stderr, "clinic: {}", indented(report::with_program(message, report::program_name()), ""));
}

std::vector<std::string> lines_of(std::string_view text) {
    std::vector<std::string> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string indented(std::string_view text, std::string_view margin) {
    std::string result;
    for (const std::string& line : lines_of(text)) result += fmt::format("{}{}\n", margin, report::printable(line));
    return result;
}

std::size_t display_width(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        const Glyph glyph = first_glyph(text);
        columns += glyph.columns;
        text.remove_prefix(glyph.bytes.size());
    }
    return columns;
}

std::vector<std::string> wrapped(std::string_view line, std::size_t width, std::string_view margin) {
    if (display_width(margin) > width / 2) margin = "";
    std::vector<std::string> lines;
    std::string current;
    std::size_t columns = 0;
    std::size_t break_at = 0;  // In bytes of `current`. 0 while there is no good place.
    bool has_text = false;
    while (!line.empty()) {
        const Glyph glyph = first_glyph(line);
        line.remove_prefix(glyph.bytes.size());
        const bool is_space = glyph.bytes == " ";
        if (has_text && (is_space || (glyph.columns == 2 && !closes_phrase(glyph.bytes)))) break_at = current.size();
        if (glyph.columns != 0 && columns + glyph.columns > width) {
            const std::size_t cut = break_at != 0 ? break_at : current.size();
            const std::size_t resume = std::min(current.find_first_not_of(' ', cut), current.size());
            lines.push_back(current.substr(0, current.find_last_not_of(' ', cut - 1) + 1));
            has_text = resume < current.size();
            current = std::string(margin) + current.substr(resume);
            columns = display_width(current);
            break_at = 0;
            if (is_space) continue;
        }
        current += glyph.bytes;
        columns += glyph.columns;
        has_text |= !is_space && glyph.columns != 0;
    }
    lines.push_back(current);
    return lines;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace clinic::cli
