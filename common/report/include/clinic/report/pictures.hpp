// What a finding or a run has to show, as data. The terminal and the web page each draw it their own way.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "clinic/report/place.hpp"

namespace clinic::report {

enum class ByteState { Copied, Written, Unwritten, Overrun };

/// Bytes [begin, end) of a buffer. An overrun may lie before byte 0, past the end, or in a row's padding.
struct Span {
    std::int64_t begin = 0;
    std::int64_t end = 0;
    ByteState state = ByteState::Unwritten;
    Place place;      ///< The line that copied, wrote or overran them.
    std::string who;  ///< For example "thread 3 of block 0".
};

struct BufferPicture {
    std::string name;
    Place place;  ///< Where it was allocated.
    std::int64_t bytes = 0;
    std::int64_t element_bytes = 1;
    std::int64_t pitch = 0;      ///< 0 unless the buffer has rows.
    std::int64_t row_bytes = 0;  ///< The part of each row that is not padding.
    std::vector<Span> spans;     ///< Later spans are drawn over earlier ones.
};

enum class StepKind { Work, Order, Conflict };

struct Step {
    StepKind kind = StepKind::Work;
    int slot = 0;  ///< Position in time. Steps of different lanes that share a slot are drawn level.
    std::string label;
    Place place;
};

/// What one thread, one stream or the host did.
struct Lane {
    std::string name;
    std::vector<Step> steps;
};

/// One request of a warp.
struct WarpPicture {
    bool shared = false;  ///< Drawn over banks; global memory is drawn over sectors.
    bool store = false;
    Place place;
    std::string who;
    int element_bytes = 0;
    std::vector<std::int64_t> offsets;  ///< Each lane's byte offset in its buffer; -1 for a lane that took no part.
};

}  // namespace clinic::report
