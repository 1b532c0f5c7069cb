// Collects findings, so that one mistake is one finding however many threads make it and whatever follows from it.
#pragma once

#include <functional>
#include <tuple>
#include <vector>

#include "clinic/checks/checks.hpp"
#include "clinic/device/threads.hpp"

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
/// An episode for faults of the running thread.
std::uint64_t thread_episode();

void start_findings(const report::Settings& settings, std::function<void(const Finding&)> on_finding);

/// Counts the fault if it has been reported, and then gives its finding.
Finding* count_repeat(const FaultKey& key);
bool is_reported(const FaultKey& key);
/// Fills in the kind. In a kernel, it names the running thread unless `who` is given.
void add_finding(const FaultKey& key, Finding finding, Evidence evidence = {});
/// For a fault of the host's code, whichever thread happened to show it.
void add_host_finding(const FaultKey& key, Finding finding, Evidence evidence = {});

bool has_ended_work_early();
std::vector<Finding> all_findings();
/// For a process that runs on only to try something out.
void silence_findings();

}  // namespace clinic::checks
