#include "races/race_finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "clinic/device/events.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "races/order.hpp"

namespace clinic::checks {
namespace {

FaultKey race_key(Record earlier, Record later) { return {Kind::Race, site_of(later), site_of(earlier)}; }

bool waits_at_barrier(const device::Thread& thread) { return thread.wait == device::Wait::Barrier; }

}  // namespace

/// The way out depends on how far apart the two threads are.
std::string RaceFindings::race_advice(const Race& race, bool same_block, bool same_line) const {
    const AccessKind first = kind_of(race.earlier);
    const AccessKind second = kind_of(race.later);
    const auto is_atomic = [](AccessKind kind) {
        return kind == AccessKind::Atomic || kind == AccessKind::BlockAtomic;
    };
    if (is_atomic(first) && is_atomic(second)) {
        return "An atomic that ends in _block is atomic only within one block, and these threads are in different "
               "blocks.";
    }
    const std::optional<device::Scope> fence = order_.widest_fence_after(race.earlier);
    if (!same_block && fence == device::Scope::Block) {
        return "__threadfence_block() orders nothing for another block. The writer needs __threadfence().";
    }
    if (race.thread->polls.count > 0 && second != AccessKind::Poll && !same_line && !same_block) {
        return "If a flag or a lock is meant to order them, the first thread needs __threadfence() after its access "
               "and before the atomic that hands over.";
    }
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
    return findings_.is_reported(race_key(earlier, later));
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
    if (allocation.dynamic && is_write(kind_of(race.earlier)) && is_write(kind_of(race.later)) &&
        place != other_place) {
        finding.cause += " Note that all extern __shared__ arrays of a kernel start at the same address.";
    }
    // One missing barrier leaves every array of that phase unordered.
    const std::uint64_t episode = same_block ? tick_of(moment.phase_start) : tick_of(moment.launch_start) << 32;
    return {race_key(race.earlier, race.later), std::move(finding), {{allocation.serial}, episode}};
}

void RaceFindings::release(HeldRace race) {
    if (findings_.count_repeat(race.key) != nullptr) return;
    if (device::running_thread == nullptr) race.finding.who = race.finding.timeline.back().name;
    findings_.add(race.key, std::move(race.finding), std::move(race.evidence));
}

void RaceFindings::add(const Race& race) {
    // A write may be judged just after its thread has given way to the next.
    device::Thread* const running = std::exchange(device::running_thread, race.thread);
    if (findings_.count_repeat(race_key(race.earlier, race.later)) == nullptr) release(hold(race));
    device::running_thread = running;
}

}  // namespace clinic::checks
