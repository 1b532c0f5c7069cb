#include "threads/stall_watch.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "clinic/device/scheduling.hpp"
#include "threads/builtins.hpp"
#include "threads/grid_run.hpp"

namespace clinic::device {
namespace {

/// A loop that counts its tries never repeats a state. No such loop with an end tries this often.
constexpr std::uint64_t kMostQuietRounds = std::uint64_t{1} << 25;

/// Unoptimised code keeps every variable on the stack, so equal stacks mean that a thread is where it was.
std::uint64_t state_of(const Thread& thread) {
    return std::hash<std::string_view>{}(
        {pointer_to<char>(thread.wait_frame), thread.fiber->stack_top - thread.wait_frame});
}

/// Whether the thread has lately read this same value at this address.
bool remember_poll(Polls& polls, Address address, Bits value) {
    const std::pair seen{address, value};
    const auto* const end = polls.recent.cbegin() + std::min<std::size_t>(polls.count, polls.recent.size());
    polls.stalled = std::find(polls.recent.cbegin(), end, seen) != end;
    polls.recent[polls.count++ % polls.recent.size()] = seen;
    return polls.stalled;
}

void yield_at(Address frame) {
    // A thread that is working out a launch's arguments must get to the launch first.
    if (!runs_kernel_body) return;
    running_thread->wait_frame = frame;
    GridRun::active().yield(*running_thread);
}

}  // namespace

constinit thread_local std::uint64_t visible_changes = 0;

bool StallWatch::needs_other_blocks(std::span<Thread* const> yielded) {
    if (!std::all_of(yielded.begin(), yielded.end(), [](const Thread* thread) { return thread->polls.stalled; })) {
        stalled_rounds_ = quiet_rounds_ = 0;
        return false;
    }
    if (++stalled_rounds_ < patience_) return false;
    // A kernel whose blocks wait for each other once will do so again.
    patience_ = 1;
    return true;
}

bool StallWatch::is_endless(std::span<Thread* const> yielded) {
    if (changes_seen_ != visible_changes) quiet_rounds_ = 0;
    changes_seen_ = visible_changes;
    ++quiet_rounds_;
    // Brent's way to find a cycle: compare with one remembered state, and renew it ever more rarely.
    bool all_stuck = true;
    for (Thread* thread : yielded) {
        Polls& polls = thread->polls;
        const std::uint64_t state = state_of(*thread);
        polls.proved_stuck = quiet_rounds_ > 1 && (polls.proved_stuck || state == polls.remembered_state);
        if (std::has_single_bit(quiet_rounds_)) polls.remembered_state = state;
        all_stuck = all_stuck && polls.proved_stuck;
    }
    return all_stuck || quiet_rounds_ > kMostQuietRounds;
}

void take_turns(Address frame) {
    running_thread->polls.stalled = false;
    yield_at(frame);
}

void poll(Address address, Bits value, Address frame) {
    remember_poll(running_thread->polls, address, value);
    yield_at(frame);
}

void poll_if_repeated(Address address, Bits value, Address frame) {
    if (remember_poll(running_thread->polls, address, value)) yield_at(frame);
}

}  // namespace clinic::device
