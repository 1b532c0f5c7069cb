#include "buffer_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/report/text.hpp"

namespace clinic::report {
namespace {

constexpr std::int64_t kStripCells = 40;
constexpr std::int64_t kOverrunCells = 8;
constexpr std::int64_t kRowsDrawn = 4;

std::int64_t cells_for(std::int64_t bytes, std::int64_t bytes_per_cell) {
    return (bytes + bytes_per_cell - 1) / bytes_per_cell;
}

/// A cell shows the worst state among its bytes, so that one missing byte is never rounded away.
char mark_of(const BufferPicture& buffer, std::int64_t begin, std::int64_t end, char background) {
    char mark = background;
    for (const Span& span : buffer.spans) {
        if (span.end <= begin || span.begin >= end) continue;
        if (span.state == ByteState::Overrun) return '!';
        if (background == ' ' || background == '_') continue;
        if (span.state == ByteState::Unwritten) {
            mark = '.';
        } else if (mark == background || (span.begin <= begin && span.end >= end)) {
            mark = '#';
        }
    }
    return mark == '?' ? '.' : mark;
}

std::string strip(const BufferPicture& buffer, std::int64_t begin, std::int64_t end, std::int64_t scale,
                  char background) {
    std::string cells;
    for (std::int64_t at = begin; at < end; at += scale) {
        cells += mark_of(buffer, at, std::min(at + scale, end), background);
    }
    return cells;
}

std::string overrun_marks(std::int64_t bytes, std::int64_t scale) {
    const std::int64_t cells = cells_for(std::max<std::int64_t>(bytes, 0), scale);
    return std::string(std::min(cells, kOverrunCells), '!') + (cells > kOverrunCells ? ">" : "");
}

std::string legend(const std::string& drawing, std::int64_t scale) {
    std::string text;
    const auto explain = [&](char mark, const char* meaning) {
        if (drawing.find(mark) != std::string::npos) text += fmt::format("   {} {}", mark, meaning);
    };
    explain('#', "written");
    explain('.', "never written");
    explain('_', "padding");
    explain('!', "out of bounds");
    return text + (scale > 1 ? fmt::format("   ({} bytes a mark)", scale) : "");
}

}  // namespace

std::string draw_buffer(const BufferPicture& buffer) {
    constexpr std::int64_t kLargest = std::int64_t{1} << 48;
    if (buffer.bytes <= 0 || buffer.bytes > kLargest) return {};
    std::int64_t lowest = 0;
    std::int64_t highest = buffer.bytes;
    for (const Span& span : buffer.spans) {
        lowest = std::min(lowest, std::max(span.begin, -kLargest));
        highest = std::max(highest, std::min(span.end, kLargest));
    }
    const bool has_rows = buffer.row_bytes > 0 && buffer.pitch >= buffer.row_bytes && buffer.pitch <= buffer.bytes;
    const std::int64_t scale = cells_for(has_rows ? buffer.pitch : buffer.bytes, kStripCells);
    const std::string name = printable(buffer.name);
    const std::string before = overrun_marks(-lowest, scale);
    const std::string after = overrun_marks(highest - buffer.bytes, scale);

    if (!has_rows) {
        const std::string cells = before + '[' + strip(buffer, 0, buffer.bytes, scale, '?') + ']' + after;
        return fmt::format("  {}  {}\n  {:{}}{}\n", name, cells, "", std::max<std::size_t>(name.size(), 1) - 1,
                           legend(cells, scale));
    }
    std::string text;
    std::string all_cells = after;
    const std::int64_t rows = buffer.bytes / buffer.pitch;
    for (std::int64_t row = 0; row < std::min(rows, kRowsDrawn); ++row) {
        const std::int64_t start = row * buffer.pitch;
        const std::string cells = strip(buffer, start, start + buffer.row_bytes, scale, '?') +
                                  (buffer.pitch > buffer.row_bytes ? "|" : "") +
                                  strip(buffer, start + buffer.row_bytes, start + buffer.pitch, scale, '_');
        text += fmt::format("  {:{}}  row {}  [{}]\n", row == 0 ? name : "", std::max<std::size_t>(name.size(), 1), row,
                            cells);
        all_cells += cells;
    }
    const std::string indent(name.size() + 4, ' ');
    if (rows > kRowsDrawn) text += fmt::format("{}and {} more rows\n", indent, rows - kRowsDrawn);
    if (!after.empty()) text += fmt::format("{}past the end  {}\n", indent, after);
    return text + indent.substr(3) + legend(all_cells, scale) + '\n';
}

}  // namespace clinic::report
