#include "html/markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace clinic::report {
namespace {

/// The length of the UTF-8 sequence that starts the text, or 0 if it is broken.
std::size_t sequence_length(std::string_view text) {
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    const std::size_t length = std::countl_one(byte(0));
    if (length == 0) return 1;
    if (byte(0) < 0xc2 || byte(0) > 0xf4 || length > text.size()) return 0;
    char32_t code = byte(0) & 0x7f >> length;
    for (std::size_t index = 1; index < length; ++index) {
        if (std::countl_one(byte(index)) != 1) return 0;
        code = code << 6 | (byte(index) & 0x3f);
    }
    const bool is_overlong = length > 2 && code < (length == 3 ? 0x800U : 0x10000U);
    return is_overlong || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? 0 : length;
}

}  // namespace

std::string escape_html(std::string_view text) {
    const std::string clean = printable(text);
    std::string escaped;
    for (std::string_view rest = clean; !rest.empty();) {
        const std::size_t length = sequence_length(rest);
        switch (rest.front()) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += length == 0 ? "\ufffd" : rest.substr(0, length);
        }
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return escaped;
}

namespace html {

std::string prose(std::string_view text) {
    std::string markup;
    while (true) {
        const std::size_t open = text.find('`');
        const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
        if (close == std::string_view::npos) return markup + escape_html(text);
        markup += escape_html(text.substr(0, open)) + "<code>" + escape_html(text.substr(open + 1, close - open - 1)) +
                  "</code>";
        text.remove_prefix(close + 1);
    }
}

std::string amount(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string numbered(std::string_view noun, std::int64_t first, std::int64_t last) {
    return first == last ? fmt::format("{} {}", noun, first) : fmt::format("{}s {} to {}", noun, first, last);
}

std::string at_line(const Place& place) { return place.line > 0 ? fmt::format(" at line {}", place.line) : ""; }

std::string quoted_line(const Place& place, const SourceLookup& source) {
    constexpr std::size_t kLongestLine = 240;
    if (place.line <= 0) return {};
    std::string line = source ? source(place) : "";
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.size() > kLongestLine) line = line.substr(0, kLongestLine) + " ...";
    return fmt::format(R"(<pre class="source"><span>{}:{}</span> {}</pre>)",
                       escape_html(place.file.substr(place.file.rfind('/') + 1, kLongestLine)), place.line,
                       escape_html(line));
}

std::string Figure::cell(std::string_view classes, std::string_view meaning, const Place& place,
                         std::string_view content, std::string_view style) {
    constexpr std::size_t kLongestMeaning = 400;
    std::string title = escape_html(meaning.substr(0, kLongestMeaning));
    std::erase(title, '`');
    std::string attributes = style.empty() ? "" : fmt::format(R"( style="{}")", style);
    if (place.line > 0) {
        const auto index = std::find(places_.begin(), places_.end(), place) - places_.begin();
        if (static_cast<std::size_t>(index) == places_.size()) places_.push_back(place);
        attributes += fmt::format(R"( data-line="{}")", index);
    }
    return fmt::format(R"(<i class="{}" title="{}"{}>{}</i>)", classes, title, attributes, content);
}

std::string Figure::finish(std::string_view caption, std::string_view drawing, std::string_view legend) const {
    std::string lines;
    for (const Place& place : places_) lines += quoted_line(place, source_);
    return fmt::format(R"(<figure><figcaption>{}</figcaption>
<div class="drawing" tabindex="0" role="application" aria-label="Picture. The arrow keys select a cell.">{}</div>
<p class="legend">{}</p><div class="selection" role="status"></div><div class="lines" hidden>{}</div></figure>
)",
                       caption, drawing, legend, lines);
}

std::string legend_entry(std::string_view classes, std::string_view meaning, std::string_view content) {
    return fmt::format(R"(<span><i class="{}">{}</i>{}</span>)", classes, content, meaning);
}

}  // namespace html
}  // namespace clinic::report
