#include "clinic/report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "buffer_text.hpp"
#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"

namespace clinic::report {
namespace {

constexpr std::string_view kErrorColour = "1;31";
constexpr std::string_view kNoteColour = "1;36";
constexpr std::string_view kQuietColour = "2";
constexpr std::size_t kLongestQuote = 200;
constexpr std::size_t kLargestQuotedFile = std::size_t{16} << 20;
constexpr std::size_t kConsequencesShown = 3;

std::string paint(std::string_view text, std::string_view colour, const TextStyle& style) {
    return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

/// Breaks at spaces. `used` columns of the first line are taken already.
std::string wrap(std::string_view text, std::size_t used, const TextStyle& style) {
    const std::string clean = printable(text);
    std::string wrapped;
    for (std::size_t at = 0; at < clean.size();) {
        const std::size_t end = std::min(clean.find(' ', at), clean.size());
        if (!wrapped.empty()) {
            const bool fits = used + 1 + end - at <= static_cast<std::size_t>(style.width);
            wrapped += fits ? " " : "\n  ";
            used = fits ? used + 1 : 2;
        }
        wrapped += clean.substr(at, end - at);
        used += end - at;
        at = end + 1;
    }
    return wrapped + '\n';
}

std::string paragraph(std::string_view text, const TextStyle& style) {
    return text.empty() ? "" : "  " + wrap(text, 2, style);
}

std::string quote(const Place& place, const TextStyle& style) {
    std::string line = place.line > 0 && style.source_line ? printable(style.source_line(place)) : "";
    if (line.empty()) return {};
    if (line.size() > kLongestQuote) line = line.substr(0, kLongestQuote) + " ...";
    return paint(fmt::format("{:5} |", place.line), kQuietColour, style) + ' ' + line + '\n';
}

std::string headline(const Place& place, Severity severity, std::string_view message, const TextStyle& style) {
    std::string where = printable(place.file);
    if (place.line > 0) where += fmt::format(":{}", place.line);
    if (!where.empty()) where += ": ";
    const bool is_error = severity == Severity::Error;
    const std::string_view label = is_error ? "error:" : "note:";
    return where + paint(label, is_error ? kErrorColour : kNoteColour, style) + ' ' +
           wrap(message, where.size() + label.size() + 1, style) + quote(place, style);
}

std::string one_line(const Place& place) {
    if (place.line <= 0) return {};
    std::istringstream source(support::decoded_text(support::read_file(place.file, kLargestQuotedFile).value_or("")));
    std::string line;
    for (int number = 0; number < place.line; ++number) {
        if (!std::getline(source, line)) return {};
    }
    return line;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string clean;
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        const bool after_c1_lead = !clean.empty() && static_cast<unsigned char>(clean.back()) == 0xc2;
        if (character == '\t') {
            clean += "    ";
        } else if (after_c1_lead && byte >= 0x80 && byte < 0xa0) {
            clean.back() = '?';
        } else if (character != '\r') {
            clean += (byte < 0x20 && character != '\n') || byte == 0x7f ? '?' : character;
        }
    }
    return clean;
}

std::string read_source_line(const Place& place) {
    const std::string line = one_line(place);
    // `CHECK(` alone would tell the reader nothing.
    const std::string rest = line.ends_with('(') ? one_line({place.file, place.line + 1}) : "";
    return line + rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size()));
}

std::string render(const Finding& finding, const TextStyle& style) {
    std::string text =
        headline(finding.place, finding.severity, fmt::format("{} [{}]", finding.message, slug(finding.kind)), style);
    if (!finding.who.empty()) text += paragraph("by " + finding.who, style);
    for (const Related& related : finding.related) {
        const std::string quoted = related.place == finding.place ? "" : quote(related.place, style);
        const bool elsewhere = !related.place.file.empty() && related.place.file != finding.place.file;
        const std::string file = elsewhere ? fmt::format(" (in {})", related.place.file) : "";
        text += paragraph(related.message + file + (quoted.empty() ? "." : ":"), style) + quoted;
    }
    if (finding.buffer) text += draw_buffer(*finding.buffer);
    text += paragraph(finding.cause, style) + paragraph(finding.on_gpu, style);
    for (std::size_t index = 0; index < std::min(finding.consequences.size(), kConsequencesShown); ++index) {
        const Related& consequence = finding.consequences[index];
        text += paragraph(fmt::format("Also, at line {}: {}.", consequence.place.line, consequence.message), style);
    }
    if (finding.consequences.size() > kConsequencesShown) {
        text += fmt::format("  And {} more like these.\n", finding.consequences.size() - kConsequencesShown);
    }
    const std::string more = fmt::format("  More: {} explain {}", printable(style.program), slug(finding.kind));
    return text + paint(more, kQuietColour, style) + '\n';
}

std::string render(const Problem& problem, const TextStyle& style) {
    std::string text = headline(problem.place, Severity::Error, problem.message, style) + printable(problem.detail);
    return text.ends_with('\n') ? text : text + '\n';
}

std::string render(const std::vector<Finding>& findings, const TextStyle& style) {
    std::string text;
    for (const Severity severity : {Severity::Error, Severity::Note}) {
        for (const Finding& finding : findings) {
            if (finding.severity == severity) text += (text.empty() ? "" : "\n") + render(finding, style);
        }
    }
    return text;
}

}  // namespace clinic::report
