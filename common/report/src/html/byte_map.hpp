// A buffer's overlapping spans, resolved so that any range of bytes can be summed up.
#pragma once

#include <map>
#include <vector>

#include "clinic/report/pictures.hpp"

namespace clinic::report::html {

/// Offsets are clamped to this, so that sums of them cannot overflow.
inline constexpr std::int64_t kFarthestByte = std::int64_t{1} << 56;

/// The bytes of a range that are in one state.
struct Share {
    const Span* span = nullptr;  ///< The first span that gives them this state.
    std::int64_t first = 0;
    std::int64_t bytes = 0;
};

class ByteMap {
public:
    explicit ByteMap(const BufferPicture& buffer);

    bool has_rows() const { return has_rows_; }
    /// One share for each state, in order of first appearance. Padding counts only where it was overrun.
    std::vector<Share> shares(std::int64_t begin, std::int64_t end) const;
    /// The bytes from the first overrun one in the range to the last. Empty if there is none.
    std::pair<std::int64_t, std::int64_t> overrun_extent(std::int64_t begin, std::int64_t end) const;

private:
    void paint(std::int64_t begin, std::int64_t end, const Span* span);
    std::int64_t data_bytes_before(std::int64_t offset) const;

    const BufferPicture& buffer_;
    bool has_rows_;
    std::map<std::int64_t, const Span*> runs_;  ///< Each lasts until the next begins.
};

}  // namespace clinic::report::html
