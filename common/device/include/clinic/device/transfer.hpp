#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "clinic/device/allocation.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

/// One end of a copy.
struct Side {
    Address address = 0;               ///< Its first byte.
    std::size_t pitch = 0;             ///< Bytes from one row to the next.
    std::size_t slice_pitch = 0;       ///< Bytes from one slice to the next.
    Allocation* allocation = nullptr;  ///< Null for ordinary host memory.
    std::uint64_t serial = 0;          ///< Of the allocation, when the copy was asked for.
    /// A listener lowers this to keep a copy that overruns host memory from destroying the process.
    std::size_t usable_bytes = std::numeric_limits<std::size_t>::max();

    /// Whether its memory has been freed since the copy was asked for.
    bool is_gone() const {
        return allocation != nullptr && (!allocation->live || allocation->is_dormant || allocation->serial != serial);
    }
};

/// A copy or a memset, of any number of dimensions.
struct Transfer {
    Side to;                                  ///< The destination.
    Side from;                                ///< Unused by a memset.
    std::size_t width = 0;                    ///< Bytes in a row.
    std::size_t height = 1;                   ///< Rows in a slice.
    std::size_t depth = 1;                    ///< The number of slices.
    cudaMemcpyKind kind = cudaMemcpyDefault;  ///< The direction.
    std::optional<unsigned char> fill;        ///< A memset's byte.
    std::uint64_t stream = 0;                 ///< The stream's number, as findings give it.

    /// How many it moves, without padding.
    std::size_t bytes() const { return width * height * depth; }

    /// From the first byte of a side to its last. Saturates.
    std::size_t reach(const Side& side) const {
        using Wide = unsigned __int128;
        const Wide total = Wide{depth - 1} * side.slice_pitch + Wide{height - 1} * side.pitch + width;
        return static_cast<std::size_t>(std::min<Wide>(total, std::numeric_limits<std::size_t>::max()));
    }

    /// Calls `visit(to, from, bytes)` for the usable part of each row.
    template <class Visit>
    void for_each_row(Visit visit) const {
        for (std::size_t slice = 0; slice < depth; ++slice) {
            for (std::size_t row = 0; row < height; ++row) {
                const std::size_t to_offset = slice * to.slice_pitch + row * to.pitch;
                const std::size_t from_offset = slice * from.slice_pitch + row * from.pitch;
                if (to_offset >= to.usable_bytes || from_offset >= from.usable_bytes) return;
                visit(to.address + to_offset, from.address + from_offset,
                      std::min({width, to.usable_bytes - to_offset, from.usable_bytes - from_offset}));
            }
        }
    }
};

}  // namespace clinic::device
