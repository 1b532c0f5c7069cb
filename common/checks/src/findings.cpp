#include "findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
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

using Entry = FindingEntry;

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

/// Blocks are nearly always whole warps, and a grid seldom happens to be.
void suspect_exchanged_shape(Finding& finding, const device::Launch& launch) {
    constexpr std::uint64_t kLargestBlock = 1024;
    const std::uint64_t blocks = launch.blocks();
    const unsigned threads = launch.threads_per_block();
    const bool is_shape_sensitive =
        is_any(finding.kind, {Kind::OutOfBounds, Kind::Uninitialized, Kind::WarpMask, Kind::Race});
    if (!is_shape_sensitive || launch.kernel->facts.synchronises != 0 || threads % device::kWarpSize == 0 ||
        blocks < device::kWarpSize || blocks > kLargestBlock || !std::has_single_bit(blocks))
        return;
    finding.related.push_back({place_of(launch.origin), fmt::format("The launch has {} of {}", counted(blocks, "block"),
                                                                    counted(threads, "thread"))});
    finding.cause = "Are the two numbers exchanged? A launch is <<<blocks, threads per block>>>." +
                    (finding.cause.empty() ? "" : " If not: " + finding.cause);
}

}  // namespace

/// A reader that ran before its writer sees unwritten memory first, and the real mistake shows only afterwards.
void Findings::absorb_earlier_effects(Entry& cause) {
    const Kind kind = cause.finding.kind;
    if (!is_any(kind, {Kind::Race, Kind::MissingSync, Kind::BarrierDivergence})) return;
    for (Entry& entry : entries_) {
        const bool may_be_effect = entry.finding.kind == Kind::Uninitialized ||
                                   (entry.finding.kind == Kind::Race && kind == Kind::BarrierDivergence);
        const bool same_episode = kind == Kind::MissingSync || entry.kernel == cause.kernel;
        if (may_be_effect && entry.cause == nullptr && same_episode && explains(cause, entry)) fold(entry, cause);
    }
}

Entry* Findings::same_fault_as(const Entry& added) {
    for (Entry& entry : entries_) {
        if (entry.finding.kind == added.finding.kind && entry.finding.severity == added.finding.severity &&
            entry.finding.place == added.finding.place) {
            return &entry;
        }
    }
    return nullptr;
}

void Findings::count(Entry& entry) const {
    // A thread that comes back to its mistake is not counted again.
    if (entry.counts_threads && thread_episode() <= entry.latest_thread) return;
    entry.latest_thread = thread_episode();
    ++entry.finding.count;
}

std::uint64_t subject_of(Address pointer) {
    constexpr Address kNearNull = Address{1} << 32;
    if (const Allocation* allocation = device::find_allocation(pointer)) return allocation->serial;
    return pointer < kNearNull ? kNullPointer : kForeignPointer;
}

std::uint64_t Findings::thread_episode() const {
    const device::Thread* thread = device::running_thread;
    if (thread == nullptr) return 0;
    return threads_before_launch_ + thread->block->number * thread->block->threads.size() + thread->rank + 1;
}

Findings::Findings(device::Events& events, const report::Settings& settings,
                   std::function<void(const Finding&)> on_finding)
    : settings_(settings), on_finding_(std::move(on_finding)) {
    events.kernel_started.connect([this](const device::Launch& launch) {
        threads_before_launch_ = threads_launched_;
        threads_launched_ += launch.blocks() * launch.threads_per_block();
    });
    // A program that frees memory after a failed call has reached its clean-up, and what it leaves is a real leak.
    events.freed.connect([this](const Allocation&) {
        if (device::running_thread != nullptr || device::current_call() == nullptr) return;
        for (Entry& entry : entries_) entry.evidence.ends_work_early &= entry.finding.kind != Kind::ApiError;
    });
}

Finding* Findings::count_repeat(const FaultKey& key) {
    const auto found = entries_by_key_.find(key);
    if (found == entries_by_key_.end()) return nullptr;
    count(*found->second);
    return &found->second->finding;
}

void Findings::add(const FaultKey& key, Finding finding, Evidence evidence) {
    const device::Thread* thread = device::running_thread;
    Entry added{std::move(finding), std::move(evidence), thread != nullptr ? thread->block->launch->kernel->serial : 0};
    added.finding.kind = key.kind;
    if (holds(settings_.as_notes, key.kind)) added.finding.severity = report::Severity::Note;
    added.counts_threads = thread != nullptr && added.finding.who.empty();
    added.latest_thread = thread_episode();
    if (added.counts_threads) added.finding.who = thread_name(*thread);

    if (const auto suspect = thread != nullptr ? suspects_.find(thread->rank) : suspects_.end();
        suspect != suspects_.end() && suspect->second.first == thread_episode() &&
        key.kind != Kind::UndefinedArithmetic) {
        added.finding.related.push_back(suspect->second.second);
    }
    if (thread != nullptr) suspect_exchanged_shape(added.finding, *thread->block->launch);
    Entry* entry = same_fault_as(added);
    if (entry != nullptr && !(entry->evidence.is_provisional && !added.evidence.is_provisional)) {
        entries_by_key_[key] = entry;
        count(*entry);
        return fold(added, entry->cause != nullptr ? *entry->cause : *entry);
    }
    if (entry == nullptr) {
        entry = &entries_.emplace_back();
    } else {
        added.cause = entry->cause;
        added.finding.consequences = std::move(entry->finding.consequences);
        added.evidence.subjects.push_back(entry->evidence.subjects.front());
    }
    *entry = std::move(added);
    entries_by_key_[key] = entry;
    if (holds(settings_.ignored, key.kind)) return;
    for (Entry& earlier : entries_) {
        if (&earlier == entry) break;
        const bool is_shown = !holds(settings_.ignored, earlier.finding.kind);
        if (entry->cause == &earlier || (is_shown && explains(earlier, *entry))) return fold(*entry, earlier);
    }
    absorb_earlier_effects(*entry);
    if (on_finding_) on_finding_(entry->finding);
}

void Findings::add_for_host(const FaultKey& key, Finding finding, Evidence evidence) {
    device::Thread* const running = std::exchange(device::running_thread, nullptr);
    add(key, std::move(finding), std::move(evidence));
    device::running_thread = running;
}

bool Findings::has_ended_work_early() const {
    return device::sticky_error() != cudaSuccess ||
           std::any_of(entries_.begin(), entries_.end(),
                       [](const Entry& entry) { return entry.evidence.ends_work_early; });
}

std::vector<Finding> Findings::all() const {
    std::vector<Finding> findings;
    for (const Entry& entry : entries_) {
        if (entry.cause != nullptr || holds(settings_.ignored, entry.finding.kind)) continue;
        Finding& finding = findings.emplace_back(entry.finding);
        if (entry.counts_threads && finding.count > 1)
            finding.who +=
                (entry.is_count_cut_short ? ", and at least " : ", and ") + counted(finding.count - 1, "more thread");
    }
    return findings;
}

void Findings::stop_counting(const FaultKey& key) {
    if (const auto found = entries_by_key_.find(key); found != entries_by_key_.end())
        found->second->is_count_cut_short = true;
}

void Findings::suspect(report::Related cause) {
    auto& [episode, first] = suspects_[device::running_thread->rank];
    if (std::exchange(episode, thread_episode()) != thread_episode()) first = std::move(cause);
}

}  // namespace clinic::checks
