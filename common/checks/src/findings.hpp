// Collects findings, so that one mistake is one finding however many threads make it and whatever follows from it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "clinic/checks/checks.hpp"
#include "clinic/device/events.hpp"

namespace clinic::checks {

using report::Finding;
using report::Kind;

/// Tells a repeat from a new fault before any words are spent on it.
struct FaultKey {
    Kind kind = Kind::ApiError;
    std::uint64_t where = 0;
    std::uint64_t detail = 0;

    bool operator==(const FaultKey&) const = default;
    bool operator<(const FaultKey& other) const {
        return std::tie(kind, where, detail) < std::tie(other.kind, other.where, other.detail);
    }
};

// Subjects that are not allocations.
inline constexpr std::uint64_t kNullPointer = ~std::uint64_t{0};
inline constexpr std::uint64_t kForeignPointer = kNullPointer - 1;

/// What links a fault to others.
struct Evidence {
    std::vector<std::uint64_t> subjects;  ///< The serials of the allocations involved.
    /// Faults of one kind with the same episode are one mistake, such as one thread passing the end of three arrays.
    std::uint64_t episode = 0;
    bool is_provisional = false;   ///< A fuller finding of this kind at this line takes its place.
    bool ends_work_early = false;  ///< Something was left undone, so memory that leaks later is no new mistake.
};

/// The serial of the allocation that `pointer` belongs to, or one of the subjects above.
std::uint64_t subject_of(Address pointer);

struct FindingEntry {
    Finding finding;
    Evidence evidence;
    std::uint64_t kernel = 0;
    FindingEntry* cause = nullptr;  ///< The entry under which this one is folded.
    bool counts_threads = false;
    bool is_count_cut_short = false;
    std::uint64_t latest_thread = 0;
};

class Findings {
public:
    Findings(device::Events& events, const report::Settings& settings,
             std::function<void(const Finding&)> on_finding = {});

    /// Counts the fault if it has been reported, and then gives its finding.
    Finding* count_repeat(const FaultKey& key);
    bool is_reported(const FaultKey& key) const { return entries_by_key_.contains(key); }
    /// Fills in the kind. In a kernel, it names the running thread unless `who` is given.
    void add(const FaultKey& key, Finding finding, Evidence evidence = {});
    /// For a fault of the host's code, whichever thread happened to show it.
    void add_for_host(const FaultKey& key, Finding finding, Evidence evidence = {});
    /// Further threads that make this reported mistake will not be seen.
    void stop_counting(const FaultKey& key);
    /// Names this as a likely cause in the running thread's later findings.
    void suspect(report::Related cause);

    /// An episode for faults of the running thread.
    std::uint64_t thread_episode() const;
    bool has_ended_work_early() const;
    std::vector<Finding> all() const;

private:
    void absorb_earlier_effects(FindingEntry& cause);
    FindingEntry* same_fault_as(const FindingEntry& added);
    void count(FindingEntry& entry) const;

    const report::Settings& settings_;
    std::function<void(const Finding&)> on_finding_;
    std::deque<FindingEntry> entries_;
    std::map<FaultKey, FindingEntry*> entries_by_key_;
    /// Threads are numbered on from one launch to the next.
    std::uint64_t threads_before_launch_ = 0;
    std::uint64_t threads_launched_ = 0;
    /// By the thread's rank, with its episode.
    std::map<unsigned, std::pair<std::uint64_t, report::Related>> suspects_;
};

}  // namespace clinic::checks
