#include "findings.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kMostConsequences = 16;

struct Entry {
    Finding finding;
    Evidence evidence;
    std::uint64_t kernel = 0;
    Entry* cause = nullptr;  ///< The entry under which this one is folded.
    bool counts_threads = false;
    std::uint64_t latest_thread = 0;
};

report::Settings finding_settings;
std::function<void(const Finding&)> finding_listener;
std::deque<Entry> entries;
std::map<FaultKey, Entry*> entries_by_key;
/// Threads are numbered on from one launch to the next.
std::uint64_t threads_before_launch = 0;
std::uint64_t threads_launched = 0;

template <class List, class Value>
bool holds(const List& list, const Value& value) {
    return std::find(std::begin(list), std::end(list), value) != std::end(list);
}

bool is_any(Kind kind, std::initializer_list<Kind> kinds) { return holds(kinds, kind); }

bool share_subject(const Entry& a, const Entry& b) {
    return std::any_of(a.evidence.subjects.begin(), a.evidence.subjects.end(),
                       [&](std::uint64_t subject) { return holds(b.evidence.subjects, subject); });
}

/// Whether `effect` is only what one would expect after `cause`.
bool explains(const Entry& cause, const Entry& effect) {
    const Kind first = cause.finding.kind;
    const Kind then = effect.finding.kind;
    if (cause.finding.severity != effect.finding.severity || cause.cause != nullptr) return false;
    if (first == then && cause.evidence.episode != 0 && cause.evidence.episode == effect.evidence.episode) return true;
    if (is_any(first, {Kind::BarrierDivergence, Kind::WarpMask}) && cause.kernel == effect.kernel) {
        return is_any(then, {first, Kind::Race, Kind::Uninitialized, Kind::Hang});
    }
    if (!share_subject(cause, effect)) return false;
    if (first == then) return true;
    switch (then) {
        case Kind::Uninitialized: return first != Kind::InvalidFree;
        case Kind::OutOfBounds:
        case Kind::CopyOutOfBounds:
            return is_any(first, {Kind::OutOfBounds, Kind::CopyOutOfBounds}) ||
                   holds(effect.evidence.subjects, kNullPointer);
        case Kind::ApiError: return holds(effect.evidence.subjects, kNullPointer);
        case Kind::InvalidFree: return is_any(first, {Kind::UseAfterFree, Kind::WrongMemorySpace});
        case Kind::UseAfterFree: return is_any(first, {Kind::InvalidFree, Kind::MissingSync});
        case Kind::Leak: return is_any(first, {Kind::InvalidFree, Kind::WrongMemorySpace});
        case Kind::Race: return first == Kind::OutOfBounds && cause.kernel == effect.kernel;
        default: return false;
    }
}

void fold(Entry& effect, Entry& cause) {
    effect.cause = &cause;
    for (const std::uint64_t subject : effect.evidence.subjects) {
        if (!holds(cause.evidence.subjects, subject)) cause.evidence.subjects.push_back(subject);
    }
    std::vector<report::Related>& consequences = cause.finding.consequences;
    const auto is_at = [&](const report::Related& other) { return other.place == effect.finding.place; };
    const bool is_named = cause.finding.place == effect.finding.place ||
                          std::any_of(consequences.begin(), consequences.end(), is_at) ||
                          std::any_of(cause.finding.related.begin(), cause.finding.related.end(), is_at);
    if (!is_named && consequences.size() < kMostConsequences) {
        consequences.push_back({effect.finding.place, effect.finding.message});
    }
}

/// A reader that ran before its writer sees unwritten memory first, and the real mistake shows only afterwards.
void absorb_earlier_effects(Entry& cause) {
    const Kind kind = cause.finding.kind;
    if (!is_any(kind, {Kind::Race, Kind::MissingSync, Kind::BarrierDivergence})) return;
    for (Entry& entry : entries) {
        const bool may_be_effect = entry.finding.kind == Kind::Uninitialized ||
                                   (entry.finding.kind == Kind::Race && kind == Kind::BarrierDivergence);
        const bool same_episode = kind == Kind::MissingSync || entry.kernel == cause.kernel;
        if (may_be_effect && entry.cause == nullptr && same_episode && explains(cause, entry)) fold(entry, cause);
    }
}

Entry* same_fault_as(const Entry& added) {
    for (Entry& entry : entries) {
        if (entry.finding.kind == added.finding.kind && entry.finding.severity == added.finding.severity &&
            entry.finding.place == added.finding.place) {
            return &entry;
        }
    }
    return nullptr;
}

void count(Entry& entry) {
    // A thread that comes back to its mistake is not counted again.
    if (entry.counts_threads && thread_episode() <= entry.latest_thread) return;
    entry.latest_thread = thread_episode();
    ++entry.finding.count;
}

}  // namespace

std::uint64_t subject_of(Address pointer) {
    constexpr Address kNearNull = Address{1} << 32;
    if (const Allocation* allocation = device::find_allocation(pointer)) return allocation->serial;
    return pointer < kNearNull ? kNullPointer : kForeignPointer;
}

std::uint64_t thread_episode() {
    const device::Thread* thread = device::running_thread;
    if (thread == nullptr) return 0;
    return threads_before_launch + thread->block->number * thread->block->threads.size() + thread->rank + 1;
}

void start_findings(const report::Settings& settings, std::function<void(const Finding&)> on_finding) {
    finding_settings = settings;
    finding_listener = std::move(on_finding);
    device::events.kernel_started.connect([](const device::Launch& launch) {
        threads_before_launch = threads_launched;
        threads_launched += launch.blocks() * launch.threads_per_block();
    });
    // A program that frees memory after a failed call has reached its clean-up, and what it leaves is a real leak.
    device::events.freed.connect([](const Allocation&) {
        if (device::running_thread != nullptr || device::current_call() == nullptr) return;
        for (Entry& entry : entries) entry.evidence.ends_work_early &= entry.finding.kind != Kind::ApiError;
    });
}

bool is_reported(const FaultKey& key) { return entries_by_key.contains(key); }

Finding* count_repeat(const FaultKey& key) {
    const auto found = entries_by_key.find(key);
    if (found == entries_by_key.end()) return nullptr;
    count(*found->second);
    return &found->second->finding;
}

void add_finding(const FaultKey& key, Finding finding, Evidence evidence) {
    const device::Thread* thread = device::running_thread;
    Entry added{std::move(finding), std::move(evidence), thread != nullptr ? thread->block->launch->kernel->serial : 0};
    added.finding.kind = key.kind;
    if (holds(finding_settings.as_notes, key.kind)) added.finding.severity = report::Severity::Note;
    added.counts_threads = thread != nullptr && added.finding.who.empty();
    added.latest_thread = thread_episode();
    if (added.counts_threads) added.finding.who = thread_name(*thread);

    Entry* entry = same_fault_as(added);
    if (entry != nullptr && !(entry->evidence.is_provisional && !added.evidence.is_provisional)) {
        entries_by_key[key] = entry;
        count(*entry);
        return fold(added, entry->cause != nullptr ? *entry->cause : *entry);
    }
    if (entry == nullptr) {
        entry = &entries.emplace_back();
    } else {
        added.cause = entry->cause;
        added.finding.consequences = std::move(entry->finding.consequences);
        added.evidence.subjects.push_back(entry->evidence.subjects.front());
    }
    *entry = std::move(added);
    entries_by_key[key] = entry;
    if (holds(finding_settings.ignored, key.kind)) return;
    for (Entry& earlier : entries) {
        if (&earlier == entry) break;
        const bool is_shown = !holds(finding_settings.ignored, earlier.finding.kind);
        if (entry->cause == &earlier || (is_shown && explains(earlier, *entry))) return fold(*entry, earlier);
    }
    absorb_earlier_effects(*entry);
    if (finding_listener) finding_listener(entry->finding);
}

void add_host_finding(const FaultKey& key, Finding finding, Evidence evidence) {
    device::Thread* const running = std::exchange(device::running_thread, nullptr);
    add_finding(key, std::move(finding), std::move(evidence));
    device::running_thread = running;
}

bool has_ended_work_early() {
    return device::sticky_error() != cudaSuccess || std::any_of(entries.begin(), entries.end(), [](const Entry& entry) {
               return entry.evidence.ends_work_early;
           });
}

std::vector<Finding> all_findings() {
    std::vector<Finding> findings;
    for (const Entry& entry : entries) {
        if (entry.cause != nullptr || holds(finding_settings.ignored, entry.finding.kind)) continue;
        Finding& finding = findings.emplace_back(entry.finding);
        if (entry.counts_threads && finding.count > 1)
            finding.who += ", and " + counted(finding.count - 1, "more thread");
    }
    return findings;
}

void silence_findings() { finding_listener = nullptr; }

}  // namespace clinic::checks
