// What one block's threads read and wrote, in order, so that a learner can step through it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "clinic/report/activity.hpp"

namespace clinic::report {

/// A trace stops at this many accesses, and says so.
inline constexpr std::size_t kMaxTracedAccesses = 60000;

/// The one block whose accesses are traced.
struct TraceTarget {
    std::uint64_t launch = 0;  ///< Launches are counted from 0, in the order in which they start to run.
    std::uint64_t block = 0;   ///< With x fastest, then y, then z.
};

/// A shared variable, or an allocation in global memory.
struct TracedArray {
    std::string name;                ///< The variable's.
    bool shared = false;             ///< False for global memory.
    std::int64_t bytes = 0;          ///< The array's size.
    std::int64_t element_bytes = 1;  ///< The size of an element.
    std::int64_t row_elements = 0;   ///< 0 unless it is known to have rows.
};

/// The kinds of access in a trace.
enum class TracedKind { Read, Write, Atomic };

/// One thread's access to one array.
struct TracedAccess {
    std::uint32_t barriers = 0;          ///< How many of the block's barriers came before it.
    std::uint32_t thread = 0;            ///< Within the block, with x fastest.
    TracedKind kind = TracedKind::Read;  ///< A read, a write or an atomic.
    std::uint32_t array = 0;             ///< An index into Trace::arrays.
    std::int64_t offset = 0;             ///< In bytes. It may lie outside the array.
    std::uint32_t bytes = 0;             ///< Its size.
    std::uint32_t place = 0;             ///< An index into Trace::places.
};

/// What one block did, for stepping through it barrier by barrier.
struct Trace {
    TraceTarget target;                  ///< Which block.
    std::vector<Launch> launches;        ///< The run's first ones, to choose another from. They have no `work`.
    std::vector<TracedArray> arrays;     ///< Those that it touched.
    std::vector<Place> places;           ///< The lines that accesses refer to.
    std::vector<Place> barriers;         ///< Each that the block passed.
    std::vector<TracedAccess> accesses;  ///< In the order in which they ran.
    bool is_cut = false;                 ///< The block did more than a trace holds.
};

/// Each access as its seven members, in decimal and in their order. As JSON objects they would take seconds to send.
std::string pack_accesses(const std::vector<TracedAccess>& accesses);
/// The text is untrusted: reading stops at the first thing that makes no sense.
std::vector<TracedAccess> unpack_accesses(const std::string& text);

}  // namespace clinic::report
