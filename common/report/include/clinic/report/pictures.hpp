// What a finding or a run has to show, as data. The terminal and the web page each draw it their own way.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "clinic/report/place.hpp"

namespace clinic::report {

/// What became of some bytes of a buffer.
enum class ByteState { Copied, Written, Unwritten, Overrun };

/// Bytes [begin, end) of a buffer. An overrun may lie before byte 0, past the end, or in a row's padding.
struct Span {
    std::int64_t begin = 0;                  ///< Its first byte.
    std::int64_t end = 0;                    ///< One past its last.
    ByteState state = ByteState::Unwritten;  ///< What became of them.
    Place place;                             ///< The line that copied, wrote or overran them.
    std::string who;                         ///< For example "thread 3 of block 0".
};

/// What happened to each byte of one buffer.
struct BufferPicture {
    std::string name;                ///< The variable's.
    Place place;                     ///< Where it was allocated.
    std::int64_t bytes = 0;          ///< The buffer's size.
    std::int64_t element_bytes = 1;  ///< The size of an element.
    std::int64_t pitch = 0;          ///< 0 unless the buffer has rows.
    std::int64_t row_bytes = 0;      ///< The part of each row that is not padding.
    std::vector<Span> spans;         ///< Later spans are drawn over earlier ones.
};

/// A step of a timeline does work, orders other steps, or clashes with one.
enum class StepKind { Work, Order, Conflict };

/// One thing that a lane of a timeline did.
struct Step {
    StepKind kind = StepKind::Work;  ///< Decides how it is drawn.
    int slot = 0;                    ///< Position in time. Steps of different lanes that share a slot are drawn level.
    std::string label;               ///< A few words.
    Place place;                     ///< Its line.
};

/// What one thread, one stream or the host did.
struct Lane {
    std::string name;         ///< Who it is.
    std::vector<Step> steps;  ///< In order of time.
};

/// One request of a warp.
struct WarpPicture {
    bool shared = false;                ///< Drawn over banks; global memory is drawn over sectors.
    bool store = false;                 ///< False for a load.
    Place place;                        ///< The line that made it.
    std::string who;                    ///< Which warp.
    int element_bytes = 0;              ///< How many bytes each lane moves.
    std::vector<std::int64_t> offsets;  ///< Each lane's byte offset in its buffer; -1 for a lane that took no part.
};

}  // namespace clinic::report
