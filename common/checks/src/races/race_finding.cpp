#include "races/race_finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "races/order.hpp"

namespace clinic::checks {
namespace {

constexpr const char* kOnlyInOtherOrder =
    "This shows when the threads run in another order, as they may on a GPU, so the results here can be right";

FaultKey race_key(Record earlier, Record later) { return {Kind::Race, site_of(later), site_of(earlier)}; }

bool waits_at_barrier(const device::Thread& thread) { return thread.wait == device::Wait::Barrier; }

}  // namespace

/// For threads that use fences, flags or locks. Empty for others.
std::string RaceFindings::handover_advice(const Race& race, bool same_block, bool same_line) const {
    const bool is_fenced_kernel = race.thread->block->launch->kernel->facts.reaches_fence != 0;
    if (is_fenced_kernel && !order_.has_read_flags()) {
        return same_block ? "A fence is no barrier: it orders one thread's own accesses, and makes nobody wait. These "
                            "threads need __syncthreads()."
                          : "A fence is no barrier: it orders one thread's own accesses, and makes nobody wait. The "
                            "end of a launch orders all blocks.";
    }
    if (is_write(kind_of(race.later)) && order_.is_ordered(race.earlier)) {
        return "The first thread hands over properly. This one needs its own __threadfence(), after the atomic that "
               "takes the lock or sees the flag, and before it writes.";
    }
    if (!same_block && order_.widest_fence_after(race.earlier) == device::Scope::Block)
        return "__threadfence_block() orders nothing for another block. The writer needs __threadfence().";
    const bool has_polled = race.thread->polls.count > (kind_of(race.later) == AccessKind::Poll ? 1 : 0);
    if (has_polled && (is_fenced_kernel || (kind_of(race.later) != AccessKind::Poll && !same_line && !same_block))) {
        return "If a flag or a lock is meant to order them, the first thread needs __threadfence() after its access "
               "and before the atomic that hands over.";
    }
    return {};
}

/// Empty unless the two accesses know the same bytes of dynamic shared memory by different names.
std::string RaceFindings::overlap_advice(const Race& race) const {
    const auto first = dynamic_arrays_.find(site_of(race.earlier));
    const auto second = dynamic_arrays_.find(site_of(race.later));
    if (!race.allocation->dynamic || first == dynamic_arrays_.end() || second == dynamic_arrays_.end() ||
        std::string_view(first->second) == second->second)
        return {};
    return fmt::format(
        "`{}` and `{}` overlap here. All extern __shared__ arrays start at the same address, so a second array must "
        "be placed after the whole of the first. If they are meant to be one array, a barrier is missing.",
        first->second, second->second);
}

/// A function that ends with a read and starts with a write races with its own next call.
void RaceFindings::name_repeated_calls(const Race& race, Finding& finding) const {
    const device::Block& block = *race.thread->block;
    if (race.thread != device::running_thread || block.slot >= latest_barriers_.size()) return;
    const std::vector<Place> mine = users_calls(CallStack::here());
    if (mine.size() < 2 || mine.front() != finding.place) return;
    const device::Thread& other = block.threads[rank_of(race.earlier)];
    const std::vector<Place> before = users_calls(latest_barriers_[block.slot]);
    const std::vector<Place> after = waits_at_barrier(other) ? users_calls(other.wait_stack()) : mine;
    // One barrier, which was reached through two calls.
    if (before.size() < 2 || after.size() < 2 || before[0] != after[0] || before[1] == after[1]) return;
    if (mine[1] != before[1] && mine[1] != after[1]) return;
    finding.related.push_back({before[1], "One thread is still in this call"});
    finding.related.push_back({after[1], "The other is already in this one"});
    finding.cause =
        "The two calls use the same shared memory, and a fast thread can start the second while a slow one is still "
        "in the first. A __syncthreads() is missing between them, or at the end of the function.";
}

/// The way out depends on how far apart the two threads are.
std::string RaceFindings::race_advice(const Race& race, bool same_block, bool same_line) const {
    const AccessKind first = kind_of(race.earlier);
    const AccessKind second = kind_of(race.later);
    if (same_block && (is_asynchronous(site_of(race.earlier)) || is_asynchronous(site_of(race.later)))) {
        return "An asynchronous copy may happen at any time from its start to its thread's wait. Other threads need a "
               "barrier after that wait before they use the data, and another before the next copy replaces it.";
    }
    const auto is_atomic = [](AccessKind kind) {
        return kind == AccessKind::Atomic || kind == AccessKind::BlockAtomic;
    };
    if (is_atomic(first) && is_atomic(second)) {
        return "An atomic that ends in _block, or that has cuda::thread_scope_block, is atomic only within one block, "
               "and these threads are in different blocks. They need the scope of the device.";
    }
    for (const std::string& advice : {overlap_advice(race), handover_advice(race, same_block, same_line)}) {
        if (!advice.empty()) return advice;
    }
    const std::optional<device::Scope> fence = order_.widest_fence_after(race.earlier);
    if (!fence &&
        ((first == AccessKind::Read && is_atomic(second)) || (is_atomic(first) && second == AccessKind::Read))) {
        return "An atomic does not protect a plain read of the same element, which may see any stage of the updates. "
               "Use "
               "the value that the atomic returns, or read after a barrier (within a block) or in a later launch.";
    }
    if (first == kRewrite && second == AccessKind::Read && same_line) {
        return "Reading a value and storing a new one are separate steps, so one thread can undo another's update. If "
               "each element should belong to one thread, the indices overlap. If threads are meant to share it, use "
               "an atomic, or keep old and new values apart.";
    }
    if (!same_block) {
        return "Blocks run in any order, and __syncthreads() orders only the threads of one block. The end of a launch "
               "orders all of them.";
    }
    if (first == AccessKind::Poll || second == AccessKind::Poll) {
        return "volatile gives no order, and the lanes of a warp need not run in step. Put __syncwarp() or "
               "__syncthreads() between the two accesses.";
    }
    const device::Block& block = *race.thread->block;
    if (race.allocation->space != device::Space::Shared && block.launch->blocks() > 1) {
        return "Either access can come first. A barrier would order these two threads, but not threads of different "
               "blocks, if those share elements too.";
    }
    if (order_.has_passed_barrier(block) &&
        site_place(site_of(race.later)).line < site_place(site_of(race.earlier)).line && is_write(second)) {
        return "No __syncthreads() lies between that access and this one. In a loop, a fast thread can start its next "
               "turn while a slow one is still in this turn.";
    }
    if (race.allocation->space != device::Space::Shared) {
        return "No __syncthreads() lies between the two accesses, so either can come first. A barrier is enough only "
               "while a single block uses these elements.";
    }
    return "No __syncthreads() lies between the two accesses, so either can come first.";
}

/// Both accesses, between the nearest points that do order the two threads.
std::vector<report::Lane> RaceFindings::race_timeline(const Race& race, const std::string& other,
                                                      const std::string& element) const {
    using report::StepKind;
    const device::Block& block = *race.thread->block;
    report::Step before{StepKind::Order, 0, "launch starts"};
    std::optional<report::Step> after;
    if (order_.block_of(race.earlier) != block.number) {
        after = {StepKind::Order, 2, "launch ends"};
    } else {
        before.label = order_.has_passed_barrier(block) ? "last barrier" : "block starts";
        if (order_.has_passed_barrier(block) && block.slot < latest_barriers_.size()) {
            before.place = place_of(latest_barriers_[block.slot]);
        }
        const device::Thread& first = block.threads[rank_of(race.earlier)];
        if (waits_at_barrier(first)) after = {StepKind::Order, 2, "next barrier", place_of(first.wait_stack())};
        if (first.wait == device::Wait::Exited) after = {StepKind::Order, 2, "block ends"};
    }
    const auto lane = [&](const std::string& name, Record record) {
        const std::string access = fmt::format("{} {}", verb(kind_of(record)), element);
        report::Lane drawn{name, {before, {StepKind::Conflict, 1, access, site_place(site_of(record))}}};
        if (after) drawn.steps.push_back(*after);
        return drawn;
    };
    report::Lane earlier = lane(other, race.earlier);
    // The later thread is still running, and may go on to a barrier on another line.
    if (after) after->place = {};
    return {std::move(earlier), lane(thread_name(*race.thread), race.later)};
}

void RaceFindings::remember_barriers(device::Events& events) {
    events.barrier_passed.connect([this](device::Block& block) {
        if (latest_barriers_.size() <= block.slot) latest_barriers_.resize(block.slot + 1);
        const auto waiting = std::find_if(block.threads.begin(), block.threads.end(), waits_at_barrier);
        latest_barriers_[block.slot] = waiting == block.threads.end() ? device::CallStack() : waiting->wait_stack();
    });
    events.grid_barrier_passed.connect([this](std::span<device::Block* const>) { latest_barriers_.clear(); });
}

bool RaceFindings::is_known(Record earlier, Record later) const {
    return findings_.is_reported(race_key(earlier, later)) ||
           (device::schedule != device::Schedule::Usual && rehearsed_.contains(race_key(earlier, later)));
}

HeldRace RaceFindings::hold(const Race& race) const {
    const Allocation& allocation = *race.allocation;
    const device::Block& block = *race.thread->block;
    const Buffer buffer = buffer_of(allocation, shadow_of(allocation).cell_bytes);
    const std::string element = element_name(allocation, buffer, race.address);
    const std::string other = thread_name(*block.launch, order_.block_of(race.earlier), rank_of(race.earlier));
    const Place place = site_place(site_of(race.later));
    const Place other_place = site_place(site_of(race.earlier));
    const bool same_block = order_.block_of(race.earlier) == block.number;

    Finding finding{
        .place = place,
        .message = fmt::format("one thread {} {} while another {} it, with nothing to order the two",
                               verb(kind_of(race.later)), element, verb(kind_of(race.earlier))),
        .related = {{other_place, fmt::format("The other is {}, which {} it {}", other, verb(kind_of(race.earlier)),
                                              place == other_place ? "on the same line" : "here")}},
        .timeline = race_timeline(race, other, element),
        .cause = race_advice(race, same_block, place == other_place),
        .on_gpu =
            "On a GPU this raises no error. The answer depends on timing, and may be right in every run that you try."};
    if (same_block && order_.has_passed_barrier(block)) name_repeated_calls(race, finding);
    // One missing barrier leaves every array of that phase unordered.
    const std::uint64_t episode = same_block ? tick_of(moment.phase_start) : tick_of(moment.launch_start) << 32;
    return {race_key(race.earlier, race.later), std::move(finding), {{allocation.serial}, episode}};
}

void RaceFindings::finish_launch() {
    if (device::schedule != device::Schedule::Usual) return;
    // A race of the launch itself is very likely the same mistake.
    if (std::exchange(has_launch_raced_, false)) rehearsed_.clear();
    for (auto& [key, race] : std::exchange(rehearsed_, {})) {
        race.finding.related.push_back({{}, kOnlyInOtherOrder});
        release(std::move(race));
    }
    has_launch_raced_ = false;
}

void RaceFindings::release(HeldRace race) {
    if (device::schedule != device::Schedule::Usual) return void(rehearsed_.try_emplace(race.key, std::move(race)));
    has_launch_raced_ = true;
    if (findings_.count_repeat(race.key) != nullptr) return;
    if (device::running_thread == nullptr) race.finding.who = race.finding.timeline.back().name;
    findings_.add(race.key, std::move(race.finding), std::move(race.evidence));
}

void RaceFindings::stop_counting(const Race& race) { findings_.stop_counting(race_key(race.earlier, race.later)); }

void RaceFindings::add(const Race& race) {
    // A write may be judged just after its thread has given way to the next.
    device::Thread* const running = std::exchange(device::running_thread, race.thread);
    if (device::schedule != device::Schedule::Usual) {
        if (!is_known(race.earlier, race.later)) release(hold(race));
    } else if (findings_.count_repeat(race_key(race.earlier, race.later)) == nullptr) {
        release(hold(race));
    } else {
        has_launch_raced_ = true;
    }
    device::running_thread = running;
}

}  // namespace clinic::checks
