// Barriers at which a thread arrives and waits in two steps: objects in memory, and a block's numbered barriers.
#include <map>

#include "asynchronous/copies.hpp"
#include "asynchronous/per_block.hpp"
#include "clinic/device/events.hpp"
#include "clinic_cuda/base/asynchronous.h"
#include "memory/call_access.hpp"
#include "threads/grid_run.hpp"
#include "threads/meetings.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

using __clinic::BarrierWord;

/// What a barrier needs besides the eight bytes of its object.
struct Phases {
    std::vector<Thread*> waiting;
    std::vector<CopiesSoFar> copies;        ///< Of this phase.
    std::vector<CopiesSoFar> ended_copies;  ///< Of phases that have ended, until a thread waits.

    // A numbered barrier has no object.
    bool parity = false;
    unsigned needed = 0;
    unsigned arrivals = 0;
    std::vector<unsigned> lanes_by_warp;
};

/// By address or number.
PerBlock<std::map<Address, Phases>> block_phases;

Phases& phases_of(Address barrier) { return block_phases.of(*running_thread->block)[barrier]; }

void finish_waiting(Address barrier, Phases& phases) {
    for (const CopiesSoFar copies : phases.ended_copies) land_copies(copies);
    phases.ended_copies.clear();
    events.phase_awaited(barrier);
}

void end_phase(Block& block, Address barrier, Phases& phases) {
    events.phase_ended(block, barrier);
    phases.ended_copies.insert(phases.ended_copies.end(), phases.copies.begin(), phases.copies.end());
    phases.copies.clear();
    phases.parity = !phases.parity;
    phases.arrivals = 0;
    phases.lanes_by_warp.clear();
    for (Thread* thread : phases.waiting) GridRun::active().wake(*thread);
    phases.waiting.clear();
    ++visible_changes;
}

void wait_for_phase(Address barrier, bool has_ended, void* frame) {
    Thread& thread = *running_thread;
    Phases& phases = phases_of(barrier);
    if (!has_ended) {
        thread.wait = Wait::Phase;
        thread.wait_frame = address_of(frame);
        phases.waiting.push_back(&thread);
        GridRun::active().suspend(thread);
    }
    finish_waiting(barrier, phases);
}

/// Null if the object is no barrier, which has then been announced.
Bits* barrier_word(const void* object) {
    const Address address = address_of(object);
    // Only its initialisation can race with this, so it need not be an atomic.
    Access access = access_for_call(users_call(), AccessKind::Poll, address, sizeof(Bits), sizeof(Bits));
    access_in_kernel(access, 0);
    if (BarrierWord::is_initialised(*pointer_to<Bits>(address))) return pointer_to<Bits>(address);
    events.misused({MisuseKind::BarrierNotSetUp, *running_thread, "", access.pc, address});
    return nullptr;
}

void count_arrivals(Bits& word, unsigned count) {
    const Address barrier = address_of(&word);
    events.phase_arrived(barrier);
    if (BarrierWord::pending(word) > count) {
        word -= count;
    } else if (count != 0) {
        word = BarrierWord::next_phase(word);
        end_phase(*running_thread->block, barrier, phases_of(barrier));
    }
}

}  // namespace

bool release_numbered_barriers(Block& block) {
    auto* all = block_phases.find(block);
    if (all == nullptr) return false;
    for (auto& [number, phases] : *all) {
        // The hardware counts warps, and a warp has arrived when its lanes have, or have exited.
        unsigned threads = 0;
        for (std::size_t warp = 0; warp < phases.lanes_by_warp.size(); ++warp) {
            const unsigned lanes = phases.lanes_by_warp[warp];
            const bool counts = lanes != 0 || phases.needed >= block.threads.size();
            if (counts && (block.warps[warp].live & ~lanes) == 0) threads += kWarpSize;
        }
        if (threads == 0 || threads < phases.needed) continue;
        end_phase(block, number, phases);
        return true;
    }
    return false;
}

}  // namespace clinic::device

using namespace clinic::device;

Bits __clinic_device_phase_arrive(void* barrier, unsigned count, unsigned drops) {
    Bits* word = barrier_word(barrier);
    if (word == nullptr) return 0;
    const Bits before = *word;
    *word -= drops * BarrierWord::kOneExpected;
    count_arrivals(*word, count);
    return before;
}

void __clinic_device_phase_add_copies(void* barrier, unsigned arrivals) {
    Bits* word = barrier_word(barrier);
    if (word == nullptr) return land_copies(hand_over_copies());
    phases_of(address_of(barrier)).copies.push_back(hand_over_copies());
    count_arrivals(*word, arrivals);
}

unsigned __clinic_device_phase_test(const void* barrier, unsigned parity) {
    const Bits* word = barrier_word(barrier);
    if (word != nullptr && BarrierWord::parity(*word) == (parity != 0)) {
        poll(address_of(barrier), *word, address_of(__builtin_frame_address(0)));
        return 0;
    }
    finish_waiting(address_of(barrier), phases_of(address_of(barrier)));
    return 1;
}

void __clinic_device_phase_wait(const void* barrier, unsigned parity) {
    const Bits* word = barrier_word(barrier);
    wait_for_phase(address_of(barrier), word == nullptr || BarrierWord::parity(*word) != (parity != 0),
                   __builtin_frame_address(0));
    keep_frame();
}

unsigned __clinic_device_phase_arrive_at(unsigned number, unsigned threads) {
    Block& block = *running_thread->block;
    Phases& phases = phases_of(number);
    const bool parity = phases.parity;
    events.phase_arrived(number);
    phases.needed = threads != 0 ? threads : block.threads.size();
    phases.lanes_by_warp.resize(block.warps.size());
    phases.lanes_by_warp[running_thread->warp()] |= 1U << running_thread->lane();
    if (++phases.arrivals >= phases.needed) end_phase(block, number, phases);
    return parity ? 1 : 0;
}

void __clinic_device_phase_wait_at(unsigned number, unsigned parity) {
    wait_for_phase(number, phases_of(number).parity != (parity != 0), __builtin_frame_address(0));
    keep_frame();
}
