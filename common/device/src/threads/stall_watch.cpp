#include "threads/stall_watch.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include <unwind.h>

#include "clinic/device/image.hpp"
#include "threads/grid_run.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

/// A loop that counts its tries never repeats a state. No such loop with an end tries this often.
constexpr std::uint64_t kMostQuietRounds = std::uint64_t{1} << 25;

/// Taking a thread's state is slow, so it is done only in these quiet rounds.
constexpr std::uint64_t kFirstComparedRound = 8;
constexpr std::uint64_t kLastComparedRound = 4096;

/// The registers that a call must preserve, by their numbers in DWARF.
#if defined(__aarch64__)
constexpr std::array kPreservedRegisters{19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 72, 73, 74, 75, 76, 77, 78, 79};
#else
constexpr std::array kPreservedRegisters{3, 12, 13, 14, 15};
#endif

bool wants_states = false;

/// A hash of all that the running thread's own code will go on with: its registers and its stack.
std::uint64_t state_of_running_thread() {
    std::uint64_t state = 0;
    const auto visit = [](_Unwind_Context* frame, void* result) {
        if (!is_device_code(_Unwind_GetIP(frame) - 1)) return _URC_NO_REASON;
        const Address bottom = _Unwind_GetCFA(frame);
        std::string bytes(pointer_to<char>(bottom), running_thread->fiber->stack_top - bottom);
        bytes += std::to_string(_Unwind_GetIP(frame));
        for (const int number : kPreservedRegisters) bytes += ' ' + std::to_string(_Unwind_GetGR(frame, number));
        *static_cast<std::uint64_t*>(result) = std::hash<std::string>{}(bytes);
        return _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(visit, &state);
    return state;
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
    if (wants_states) running_thread->polls.state = state_of_running_thread();
    running_thread->wait_frame = frame;
    GridRun::active().yield(*running_thread);
}

}  // namespace

bool StallWatch::needs_other_blocks(std::span<Thread* const> yielded) {
    if (!std::all_of(yielded.begin(), yielded.end(), [](const Thread* thread) { return thread->polls.stalled; })) {
        stalled_rounds_ = quiet_rounds_ = 0;
        wants_states = false;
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
    wants_states = quiet_rounds_ + 1 >= kFirstComparedRound && quiet_rounds_ < kLastComparedRound;
    if (quiet_rounds_ < kFirstComparedRound || !wants_states) return quiet_rounds_ > kMostQuietRounds;
    // Brent's way to find a cycle: compare with one remembered state, and renew it ever more rarely.
    bool all_stuck = true;
    for (Thread* thread : yielded) {
        Polls& polls = thread->polls;
        polls.proved_stuck =
            quiet_rounds_ > kFirstComparedRound && (polls.proved_stuck || polls.state == polls.remembered_state);
        if (std::has_single_bit(quiet_rounds_)) polls.remembered_state = polls.state;
        all_stuck = all_stuck && polls.proved_stuck;
    }
    wants_states = !all_stuck;
    return all_stuck;
}

void take_turns(Address frame) {
    running_thread->polls.stalled = false;
    yield_at(frame);
}

void poll(Address address, Bits value, Address frame) {
    remember_poll(running_thread->polls, address, value);
    running_thread->polls.was_volatile = true;
    yield_at(frame);
}

void poll_if_repeated(Address address, Bits value, Address frame) {
    running_thread->polls.was_volatile = false;
    if (remember_poll(running_thread->polls, address, value)) yield_at(frame);
}

}  // namespace clinic::device
