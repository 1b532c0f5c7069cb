// A buffer as a strip of elements, or as rows with their padding.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

#include "html/byte_map.hpp"
#include "html/figures.hpp"
#include "html/pieces.hpp"

namespace clinic::report::html {
namespace {

constexpr std::int64_t kCellsInLine = 32;
constexpr std::int64_t kMostLines = 4;
constexpr std::int64_t kCellsInCloseUp = 16;
constexpr std::int64_t kMostStrayCells = 4;
constexpr std::int64_t kMostPaddingCells = 6;
constexpr std::int64_t kMostRows = 10;
// As in page.css.
constexpr std::int64_t kCellPixels = 24;
constexpr std::int64_t kGapPixels = 2;

struct Look {
    const char* classes;
    const char* name;
};

/// In the order of ByteState.
constexpr std::array<Look, 4> kLooks = {
    {{"copied", "copied"}, {"written", "written"}, {"unwritten", "never written"}, {"overrun", "out of bounds"}}};

const Look& look_of(ByteState state) { return kLooks.at(static_cast<std::size_t>(state)); }

std::int64_t quotient_up(std::int64_t value, std::int64_t divisor) { return (value + divisor - 1) / divisor; }
std::int64_t quotient_down(std::int64_t value, std::int64_t divisor) {
    return value >= 0 ? value / divisor : -quotient_up(-value, divisor);
}

Markup line_of(std::string_view label, const Markup& cells) {
    return markup("<div class=\"line\"><small>{}</small>{}</div>\n", label, cells);
}

class BufferDrawing {
public:
    BufferDrawing(const BufferPicture& buffer, const SourceLookup& source)
        : buffer_(buffer),
          map_(buffer),
          figure_(source),
          element_(std::clamp<std::int64_t>(buffer.element_bytes, 1, buffer.bytes)),
          unit_(element_ == 1 ? "byte" : "element") {}

    Markup draw() {
        const Markup lines = map_.has_rows() ? rows() : strip();
        Markup legend;
        for (const ByteState state : states_) legend += legend_entry(look_of(state).classes, look_of(state).name);
        if (map_.has_rows() && buffer_.pitch > buffer_.row_bytes)
            legend += legend_entry("padding", "padding, not to scale");
        if (step_ > element_) legend += markup("<span>A cell is {}.</span>", amount(step_ / element_, unit_));
        return figure_.finish(caption(), lines, legend);
    }

private:
    Markup caption() const {
        std::string text = amount(buffer_.bytes, "byte");
        if (map_.has_rows()) {
            text += fmt::format(", as {} of {} with a pitch of {}", amount(buffer_.bytes / buffer_.pitch, "row"),
                                amount(buffer_.row_bytes, "byte"), buffer_.pitch);
        } else if (element_ > 1) {
            text += fmt::format(", {} to an element", element_);
        }
        if (buffer_.place.line > 0) text += fmt::format(" (line {})", buffer_.place.line);
        return markup("<code>{}</code>: {}", buffer_.name, text);
    }

    /// A power of two of elements, so that at most `cells` cover the bytes.
    std::int64_t step_for(std::int64_t bytes, std::int64_t cells) const {
        return element_ * static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(quotient_up(bytes, element_ * cells)));
    }

    std::string name_of(std::int64_t begin, std::int64_t end) const {
        if (!map_.has_rows()) return numbered(unit_, quotient_down(begin, element_), quotient_down(end - 1, element_));
        const std::int64_t row = quotient_down(begin, buffer_.pitch);
        const std::int64_t last_row = quotient_down(end - 1, buffer_.pitch);
        if (row != last_row) return numbered("row", row, last_row);
        const std::int64_t start = row * buffer_.pitch;
        return fmt::format("row {}, {}", row,
                           numbered(unit_, (begin - start) / element_, (end - 1 - start) / element_));
    }

    /// A span knows one thread, which need not be the one that touched this very cell.
    std::string author_of(const Span& span, std::int64_t begin, std::int64_t end) const {
        if (span.who.empty()) return {};
        if (span.state == ByteState::Unwritten) return " " + span.who;
        const std::int64_t from = std::clamp(span.begin, -kFarthestByte, kFarthestByte);
        const std::int64_t to = std::clamp(span.end, -kFarthestByte, kFarthestByte);
        if (span.state == ByteState::Copied || (from == begin && to == end && end - begin <= element_)) {
            return " by " + span.who;
        }
        return fmt::format("; the {} {} was by {}",
                           span.state == ByteState::Overrun ? "first access to" : "last write to", name_of(from, to),
                           span.who);
    }

    /// Every state in the cell gets a slice wide enough to see, so one wrong byte is never rounded away.
    Markup cell(std::int64_t begin, std::int64_t end, std::string_view style = {}) {
        const std::vector<Share> shares = map_.shares(begin, end);
        std::string meaning = name_of(begin, end) + ": ";
        if (shares.empty()) {
            const bool inside = begin >= 0 && begin < buffer_.bytes;
            return figure_.cell(inside ? "padding" : "outside", meaning + (inside ? "padding" : "outside"), {});
        }
        Markup slices;
        const Share* worst = &shares.front();
        Place place;
        for (const Share& share : shares) {
            const Span& span = *share.span;
            states_.insert(span.state);
            if (span.state > worst->span->state) worst = &share;
            if (place.line == 0 || span.state == ByteState::Overrun) place = span.place;
            if (&share != &shares.front()) meaning += "; ";
            if (share.bytes < end - begin) meaning += amount(share.bytes, "byte") + " ";
            meaning += look_of(span.state).name + author_of(span, begin, end) + at_line(span.place);
            slices += markup(R"(<b class="{}" style="flex:{}"></b>)", look_of(span.state).classes, share.bytes);
        }
        const bool is_mixed = shares.size() > 1;
        const std::string classes = fmt::format("{}{}", look_of(worst->span->state).classes, is_mixed ? " mixed" : "");
        return figure_.cell(classes, meaning, place, is_mixed ? slices : Markup(), style);
    }

    Markup cells(std::int64_t begin, std::int64_t end, std::int64_t step) {
        Markup html;
        for (std::int64_t at = begin; at < end; at += step) html += cell(at, std::min(at + step, end));
        return html;
    }

    Markup ruler(std::int64_t begin, std::int64_t end, std::int64_t step) const {
        // A long number needs the room of several cells.
        const std::int64_t every = end / element_ <= 1000 ? 1 : 4;
        Markup marks;
        for (std::int64_t at = begin; at < end; at += step) {
            marks += markup("<span>{}</span>", (at - begin) / step % every == 0 ? std::to_string(at / element_) : "");
        }
        return markup(R"(<div class="line ruler" aria-hidden="true"><small></small>{}</div>)", marks);
    }

    /// Overruns outside the buffer have a line and a scale of their own, since they may lie far away.
    Markup strays(std::int64_t from, std::int64_t to) {
        const auto [begin, end] = map_.overrun_extent(from, to);
        if (begin == end) return {};
        const bool before = from < 0;
        const std::int64_t distance = before ? -end : begin - buffer_.bytes;
        std::string text =
            fmt::format("{} {}", amount(end - begin, "byte"), before ? "before the start" : "past the end");
        if (distance > 0) text += fmt::format(", after a gap of {}", distance);
        return markup("{}<em>{}</em>", cells(begin, end, step_for(end - begin, kMostStrayCells)), text);
    }

    Markup stray_line(std::int64_t from, std::int64_t to) {
        const Markup html = strays(from, to);
        return html.empty() ? html : line_of("", html);
    }

    Markup strip() {
        step_ = step_for(buffer_.bytes, kCellsInLine * kMostLines);
        const std::int64_t line_bytes = step_ * kCellsInLine;
        const bool is_one_line = buffer_.bytes <= line_bytes;
        const bool has_room = buffer_.bytes <= line_bytes * 2 / 3;
        Markup html = stray_line(-kFarthestByte, 0) + (is_one_line ? ruler(0, buffer_.bytes, step_) : Markup());
        for (std::int64_t at = 0; at < buffer_.bytes; at += line_bytes) {
            Markup line = cells(at, std::min(at + line_bytes, buffer_.bytes), step_);
            if (has_room) line += markup("<u></u>") + strays(buffer_.bytes, kFarthestByte);
            html += line_of(is_one_line ? "" : std::to_string(at / element_), line);
        }
        if (!has_room) html += stray_line(buffer_.bytes, kFarthestByte);
        return step_ > element_ ? html + close_up() : html;
    }

    /// Single elements, round the first place where something goes wrong.
    Markup close_up() {
        std::int64_t focus = 0;
        for (const Share& share : map_.shares(0, buffer_.bytes + element_)) {
            if (share.span->state >= ByteState::Unwritten && focus == 0) focus = share.first;
        }
        if (focus == 0) return {};
        const std::int64_t begin = std::max<std::int64_t>(focus / element_ - kCellsInCloseUp / 2, 0) * element_;
        const std::int64_t end = begin + kCellsInCloseUp * element_;
        return ruler(begin, end, element_) + line_of("close-up", cells(begin, end, element_));
    }

    /// The first rows, the last, and those where something first goes wrong.
    std::set<std::int64_t> rows_worth_drawing(std::int64_t count) const {
        std::set<std::int64_t> chosen = {count - 1};
        for (std::int64_t row = 0; row < (count <= kMostRows ? count : kMostRows / 2); ++row) chosen.insert(row);
        for (const Share& share : map_.shares(0, buffer_.bytes)) {
            chosen.insert(std::min(share.first / buffer_.pitch, count - 1));
        }
        return chosen;
    }

    Markup rows() {
        const std::int64_t pitch = buffer_.pitch;
        const std::int64_t padding = pitch - buffer_.row_bytes;
        step_ = step_for(buffer_.row_bytes, kCellsInLine - kMostPaddingCells);
        Markup html = stray_line(-kFarthestByte, 0) + ruler(0, buffer_.row_bytes, step_);
        const std::string as_wide_as_a_row =
            fmt::format("width:{}px", quotient_up(buffer_.row_bytes, step_) * (kCellPixels + kGapPixels) - kGapPixels);
        std::int64_t next = 0;
        for (const std::int64_t row : rows_worth_drawing(buffer_.bytes / pitch)) {
            if (row > next)
                html += line_of(numbered("row", next, row - 1), cell(next * pitch, row * pitch, as_wide_as_a_row));
            const std::int64_t data_end = row * pitch + buffer_.row_bytes;
            Markup line = cells(row * pitch, data_end, step_) + markup("<u></u>");
            line += cells(data_end, data_end + padding, step_for(padding, kMostPaddingCells));
            html += line_of(numbered("row", row, row), line);
            next = row + 1;
        }
        return html + stray_line(buffer_.bytes, kFarthestByte);
    }

    const BufferPicture& buffer_;
    ByteMap map_;
    Figure figure_;
    std::int64_t element_;
    const char* unit_;
    std::int64_t step_ = 1;
    std::set<ByteState> states_;
};

}  // namespace

Markup buffer_figure(const BufferPicture& buffer, const SourceLookup& source) {
    if (buffer.bytes <= 0 || buffer.bytes > kFarthestByte / 256) return {};
    return BufferDrawing(buffer, source).draw();
}

}  // namespace clinic::report::html
