#include "html/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/encoding.hpp"

namespace clinic::report {

std::string escape_html(std::string_view text) {
    std::string escaped;
    for (const char character : support::valid_utf8(printable(text))) {
        switch (character) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            default: escaped += character;
        }
    }
    return escaped;
}

namespace html {

Markup prose(std::string_view text) {
    Markup words;
    while (true) {
        const std::size_t open = text.find('`');
        const std::size_t close = open == std::string_view::npos ? open : text.find('`', open + 1);
        if (close == std::string_view::npos) return words + markup("{}", text);
        words += markup("{}<code>{}</code>", text.substr(0, open), text.substr(open + 1, close - open - 1));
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

Markup quoted_line(const Place& place, const SourceLookup& source) {
    constexpr std::size_t kLongestLine = 240;
    if (place.line <= 0) return {};
    std::string line = source ? source(place) : "";
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.size() > kLongestLine) line = line.substr(0, kLongestLine) + " ...";
    return markup(R"(<pre class="source"><span>{}:{}</span> {}</pre>)",
                  place.file.substr(place.file.rfind('/') + 1, kLongestLine), place.line, line);
}

Markup Figure::cell(std::string_view classes, std::string_view meaning, const Place& place, const Markup& content,
                    std::string_view style) {
    constexpr std::size_t kLongestMeaning = 400;
    std::string title(meaning.substr(0, kLongestMeaning));
    std::erase(title, '`');
    Markup attributes = style.empty() ? Markup() : markup(R"( style="{}")", style);
    if (place.line > 0) {
        const auto index = std::find(places_.begin(), places_.end(), place) - places_.begin();
        if (static_cast<std::size_t>(index) == places_.size()) places_.push_back(place);
        attributes += markup(R"( data-line="{}")", index);
    }
    return markup(R"(<i class="{}" title="{}"{}>{}</i>)", classes, title, attributes, content);
}

Markup Figure::finish(const Markup& caption, const Markup& drawing, const Markup& legend) const {
    Markup lines;
    for (const Place& place : places_) lines += quoted_line(place, source_);
    return markup(R"(<figure><figcaption>{}</figcaption>
<div class="drawing" tabindex="0" role="application" aria-label="Picture. The arrow keys select a cell.">{}</div>
<p class="legend">{}</p><div class="selection" role="status"></div><div class="lines" hidden>{}</div></figure>
)",
                  caption, drawing, legend, lines);
}

Markup legend_entry(std::string_view classes, std::string_view meaning, std::string_view content) {
    return markup(R"(<span><i class="{}">{}</i>{}</span>)", classes, content, meaning);
}

}  // namespace html
}  // namespace clinic::report
