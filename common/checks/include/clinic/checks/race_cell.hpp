// What the race check remembers about a few bytes, and the cases that it can settle on the fast path.
#pragma once

#include <cstddef>
#include <cstdint>

#include "clinic/device/access.hpp"

namespace clinic::checks {

/// Time within a launch. A thread gets a new tick at each barrier, warp operation and fence.
using Tick = std::uint64_t;

using device::AccessKind;

// Records know three more kinds. Two writes of one value are no race, unless one stands for an earlier access as well.
/// A write that replaced an access which its block made before a barrier.
inline constexpr AccessKind kWriteAfterBarrier{5};
/// A write that replaced an access of its own thread.
inline constexpr AccessKind kRewrite{6};
/// Not an access: the cell's records are in a set.
inline constexpr AccessKind kOverflow{7};

/// One access: its tick, the thread's rank in its block, its kind and its site, from the highest bits down.
using Record = std::uint64_t;

inline constexpr unsigned kKindShift = 15;                         ///< Where a record's kind starts.
inline constexpr unsigned kRankShift = 20;                         ///< Where its rank starts.
inline constexpr unsigned kTickShift = 30;                         ///< Where its tick starts.
inline constexpr std::uint16_t kLastSite = (1 << kKindShift) - 1;  ///< The highest site that a record can name.
inline constexpr Record kKindMask = Record{7} << kKindShift;       ///< The bits of its kind.
inline constexpr Record kRankMask = Record{1023} << kRankShift;    ///< The bits of its rank.

// Between the kind and the rank, the first record of a cell says two things about the cell.
inline constexpr Record kHasSecond = Record{1} << 18;  ///< The cell has a second record.
inline constexpr Record kIsPair = Record{1} << 19;  ///< Its two records stand for all others of their kind and phase.

/// When the access was made.
constexpr Tick tick_of(Record record) { return record >> kTickShift; }
/// The thread that made it.
constexpr unsigned rank_of(Record record) { return static_cast<unsigned>((record & kRankMask) >> kRankShift); }
/// What kind of access it was.
constexpr AccessKind kind_of(Record record) { return static_cast<AccessKind>((record & kKindMask) >> kKindShift); }
/// Where in the source it was made.
constexpr std::uint16_t site_of(Record record) { return static_cast<std::uint16_t>(record & kLastSite); }
/// Whether one thread made both, with no synchronisation between.
constexpr bool is_same_thread_and_tick(Record a, Record b) { return (a ^ b) >> kRankShift == 0; }
/// Whether it is one of the kinds of plain write.
constexpr bool is_write(AccessKind kind) { return kind >= AccessKind::Write && kind != kOverflow; }
/// The same record with another kind.
constexpr Record with_kind(Record record, AccessKind kind) {
    return (record & ~kKindMask) | static_cast<Record>(kind) << kKindShift;
}

/// Most cells never get a second record. So those lie in a table of their own, whose pages then cost nothing.
struct Cell {
    Record* head = nullptr;                   ///< In the table of first records.
    const std::size_t* table_size = nullptr;  ///< The distance from a first record to its second.

    /// Where the second record is kept.
    Record& tail() const { return head[*table_size]; }
    /// The first record, without the cell's flags.
    Record first() const { return *head & ~(kHasSecond | kIsPair); }
    /// 0, another record, or the address of the set.
    Record second() const { return (*head & kHasSecond) != 0 ? tail() : 0; }

    /// Replaces both records.
    void store(Record first, Record second = 0) const {
        *head = first;
        if (second != 0) add_second(second);
    }
    /// Keeps the first record.
    void add_second(Record second) const {
        *head |= kHasSecond;
        tail() = second;
    }
};

/// The running thread's view of time. Each limit is a tick, shifted so that it compares with a record.
struct Moment {
    Record now = 0;           ///< The tick of the thread's next access.
    Record launch_start = 0;  ///< Older records of global memory no longer matter.
    Record phase_start = 0;   ///< Nor older ones of shared memory.

    // Not every reader needs a record. Without fences, whoever races with a later reader also races with a reader
    // from a block that has finished, or with one of two readers that nothing can order against each other.
    Record finished_before = 0;  ///< Older records are from blocks that have finished.
    Record pair_from = 0;        ///< Older records cannot be half of a pair.
    Record pair_differs_in = 0;  ///< A pair's records differ in one of these bits.

    /// The tick and the rank of the thread's next access.
    Record stamp() const { return now | Record{device::running_thread->rank} << kRankShift; }
};

/// That of the thread which is running.
extern Moment moment __asm__("__clinic_moment");

/// The commonest cases: a cell that many threads read, a fresh one, and one that only this thread has touched.
template <AccessKind Kind>
[[gnu::always_inline]] inline bool record_plainly(Record& head, const Record& site, const Record& stale_before) {
    constexpr Record kKind = with_kind(0, Kind);
    const Record first = head;
    if (Kind != AccessKind::Write && (first & (kKindMask | kIsPair)) == (kKind | kIsPair)) [[likely]] {
        if (first >= moment.pair_from) [[likely]]
            return true;
    }
    if (first < stale_before) [[likely]] {
        head = moment.stamp() | kKind | site;
        return true;
    }
    if ((first & kHasSecond) != 0 || !is_same_thread_and_tick(first, moment.stamp())) return false;
    if constexpr (Kind != AccessKind::Write) return kind_of(first) == Kind || is_write(kind_of(first));
    if (is_write(kind_of(first))) return kind_of(first) == kRewrite || site_of(first) == site;
    head = moment.stamp() | with_kind(0, kRewrite) | site;
    return true;
}

/// False when the access needs the full check.
template <AccessKind Kind>
[[gnu::always_inline]] inline bool record_quickly(Cell cell, const Record& site, const Record& stale_before) {
    if (record_plainly<Kind>(*cell.head, site, stale_before)) return true;
    constexpr Record kKind = with_kind(0, Kind);
    const Record first = *cell.head;
    const bool is_alone = (first & kHasSecond) == 0;
    if (Kind == AccessKind::Write || kind_of(first) != Kind) return false;
    if (is_alone) {
        if (first >= moment.finished_before) cell.add_second(moment.stamp() | kKind | site);
        return true;
    }
    const Record second = cell.tail();
    if (kind_of(second) != Kind) return false;
    if (first < moment.finished_before) return true;
    if (first < moment.pair_from || second < moment.pair_from || ((first ^ second) & moment.pair_differs_in) == 0)
        return false;
    *cell.head = first | kIsPair;
    return true;
}

}  // namespace clinic::checks
