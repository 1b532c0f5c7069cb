#include "html/byte_map.hpp"

#include <algorithm>

namespace clinic::report::html {

ByteMap::ByteMap(const BufferPicture& buffer)
    : buffer_(buffer),
      has_rows_(buffer.row_bytes > 0 && buffer.pitch >= buffer.row_bytes && buffer.pitch <= buffer.bytes),
      runs_{{-kFarthestByte, nullptr}, {kFarthestByte, nullptr}} {
    static const Span kUntouched;
    paint(0, buffer.bytes, &kUntouched);
    for (const Span& span : buffer.spans) {
        const bool may_stray = span.state == ByteState::Overrun;
        paint(std::max(span.begin, may_stray ? -kFarthestByte : 0),
              std::min(span.end, may_stray ? kFarthestByte : buffer.bytes), &span);
    }
}

void ByteMap::paint(std::int64_t begin, std::int64_t end, const Span* span) {
    if (begin >= end) return;
    const Span* const following = std::prev(runs_.upper_bound(end))->second;
    runs_.erase(runs_.lower_bound(begin), runs_.upper_bound(end));
    runs_[begin] = span;
    runs_[end] = following;
}

std::int64_t ByteMap::data_bytes_before(std::int64_t offset) const {
    if (!has_rows_) return offset;
    return offset / buffer_.pitch * buffer_.row_bytes + std::min(offset % buffer_.pitch, buffer_.row_bytes);
}

std::vector<Share> ByteMap::shares(std::int64_t begin, std::int64_t end) const {
    std::vector<Share> found;
    end = std::min(end, kFarthestByte);
    for (auto run = std::prev(runs_.upper_bound(std::max(begin, -kFarthestByte))); run->first < end; ++run) {
        const Span* const span = run->second;
        if (span == nullptr) continue;
        const std::int64_t from = std::max(begin, run->first);
        const std::int64_t to = std::min(end, std::next(run)->first);
        const std::int64_t bytes =
            span->state == ByteState::Overrun ? to - from : data_bytes_before(to) - data_bytes_before(from);
        if (bytes <= 0) continue;
        const auto same = std::find_if(found.begin(), found.end(),
                                       [&](const Share& share) { return share.span->state == span->state; });
        if (same == found.end()) {
            found.push_back({span, from, bytes});
        } else {
            same->bytes += bytes;
        }
    }
    return found;
}

std::pair<std::int64_t, std::int64_t> ByteMap::overrun_extent(std::int64_t begin, std::int64_t end) const {
    std::int64_t first = end;
    std::int64_t last = end;
    for (auto run = std::prev(runs_.upper_bound(begin)); run->first < end; ++run) {
        if (run->second == nullptr || run->second->state != ByteState::Overrun) continue;
        first = std::min(first, std::max(begin, run->first));
        last = std::min(end, std::next(run)->first);
    }
    return {first, last};
}

}  // namespace clinic::report::html
