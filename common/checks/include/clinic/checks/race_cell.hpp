// What the race check remembers about a few bytes, and the cases that it can settle at a glance.
#pragma once

#include <cstdint>

namespace clinic::checks {

/// Time within a launch. A thread gets a new tick at each barrier, warp operation and fence.
using Tick = std::uint64_t;

enum class AccessKind : std::uint8_t {
    Read,
    Poll,    ///< A read that may meet atomics: it is volatile, or it seeds an atomicCAS loop.
    Atomic,  ///< Or a volatile store straight after a fence.
    BlockAtomic,
    Write,
    // Two writes of one value are no race, unless one of them stands for an earlier access as well.
    WriteAfterBarrier,  ///< It replaced an access that its block made before a barrier.
    Rewrite,            ///< It replaced an access of its own thread.
    Overflow,           ///< Not an access: the cell's records are in a set.
};

/// One access: its tick, the thread's rank in its block, its kind and its site, from the highest bits down.
using Record = std::uint64_t;

inline constexpr unsigned kKindShift = 16;
inline constexpr unsigned kRankShift = 19;
inline constexpr unsigned kTickShift = 29;
inline constexpr Record kKindMask = Record{7} << kKindShift;
inline constexpr Record kRankMask = Record{1023} << kRankShift;

constexpr Tick tick_of(Record record) { return record >> kTickShift; }
constexpr unsigned rank_of(Record record) { return static_cast<unsigned>((record & kRankMask) >> kRankShift); }
constexpr AccessKind kind_of(Record record) { return static_cast<AccessKind>((record & kKindMask) >> kKindShift); }
constexpr std::uint16_t site_of(Record record) { return static_cast<std::uint16_t>(record); }
constexpr bool is_same_thread_and_tick(Record a, Record b) { return (a ^ b) >> kRankShift == 0; }
constexpr bool is_write(AccessKind kind) { return kind >= AccessKind::Write && kind != AccessKind::Overflow; }
constexpr Record with_kind(Record record, AccessKind kind) {
    return (record & ~kKindMask) | static_cast<Record>(kind) << kKindShift;
}

struct Cell {
    Record first = 0;
    Record second = 0;  ///< 0, another record, or the address of the set.
};

/// The running thread's view of time. Each limit is a tick, shifted so that it compares with a record.
struct Moment {
    Record stamp = 0;         ///< The tick and rank of the thread's next access.
    Record launch_start = 0;  ///< Older records of global memory no longer matter.
    Record phase_start = 0;   ///< Nor older ones of shared memory.

    // Not every reader needs a record. Without fences, whoever races with a later reader also races with a reader
    // from a block that has finished, or with one of two readers that nothing can order against each other.
    Record finished_before = 0;
    Record pair_from = 0;
    Record pair_differs_in = 0;
};

inline Moment moment;

/// False when the access needs the full check.
template <AccessKind Kind>
[[gnu::always_inline]] inline bool record_at_a_glance(Cell& cell, std::uint16_t site, Record stale_before) {
    const Record mine = with_kind(moment.stamp, Kind) | site;
    const Record first = cell.first;
    if (first < stale_before) {
        cell = {mine, 0};
        return true;
    }
    if (cell.second == 0 && is_same_thread_and_tick(first, mine)) {
        if constexpr (Kind != AccessKind::Write) return kind_of(first) == Kind || is_write(kind_of(first));
        if (is_write(kind_of(first))) return site_of(first) == site || kind_of(first) == AccessKind::Rewrite;
        cell.first = with_kind(mine, AccessKind::Rewrite);
        return true;
    }
    if (Kind == AccessKind::Write || kind_of(first) != Kind) return false;
    if (cell.second == 0) {
        if (first >= moment.finished_before) cell.second = mine;
        return true;
    }
    if (kind_of(cell.second) != Kind) return false;
    return first < moment.finished_before || (first >= moment.pair_from && cell.second >= moment.pair_from &&
                                              ((first ^ cell.second) & moment.pair_differs_in) != 0);
}

}  // namespace clinic::checks
