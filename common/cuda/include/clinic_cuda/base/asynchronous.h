// What asynchronous copies and barriers with a separate arrival and wait call in the runtime.
#pragma once

#include "clinic_cuda/base/entry_points.h"

namespace __clinic {

/// The eight bytes of a barrier object. From the lowest bits up: the arrivals that this phase still needs, those that
/// each phase needs, the phase's parity, and a mark that tells a barrier from other memory.
struct BarrierWord {
    static constexpr unsigned kCountBits = 20;
    static constexpr Bits kMostArrivals = (Bits{1} << kCountBits) - 1;
    static constexpr Bits kOneExpected = Bits{1} << kCountBits;
    static constexpr Bits kParity = Bits{1} << 2 * kCountBits;
    static constexpr Bits kMark = Bits{0xba44} << 48;

    static CLINIC_INLINE constexpr Bits initial(Bits count) { return kMark + count * (kOneExpected + 1); }
    static CLINIC_INLINE constexpr bool is_initialised(Bits word) { return word >> 48 == kMark >> 48; }
    static CLINIC_INLINE constexpr Bits pending(Bits word) { return word & kMostArrivals; }
    static CLINIC_INLINE constexpr bool parity(Bits word) { return (word & kParity) != 0; }
    static CLINIC_INLINE constexpr Bits next_phase(Bits word) {
        return ((word & ~kMostArrivals) ^ kParity) | pending(word >> kCountBits);
    }
};

/// PTX has barriers 0 to 15. This one is `barrier_arrive` and `barrier_wait` of a block.
inline constexpr unsigned kGroupsBarrier = 16;

}  // namespace __clinic

extern "C" {

/// Starts a copy of 4, 8 or 16 bytes to shared memory, of which those after `source_bytes` are zeros.
CLINIC_DEVICE void __clinic_device_copy_async(void* to, const void* from, size_t bytes, size_t source_bytes);
/// Starts one member's part of a group's copy. The program promises that all three are multiples of `alignment`.
CLINIC_DEVICE void __clinic_device_copy_share(void* to, const void* from, size_t bytes, size_t alignment, size_t rank,
                                              size_t members);
/// Makes a group of the thread's copies since the last one.
CLINIC_DEVICE void __clinic_device_commit_copies();
/// Waits for all of the thread's groups but the newest few.
CLINIC_DEVICE void __clinic_device_await_copies(size_t groups_left);

/// Gives the barrier's word as it was before.
CLINIC_DEVICE __clinic::Bits __clinic_device_phase_arrive(void* barrier, unsigned count, unsigned drops);
/// The barrier's phase will not end before the thread's copies have. They make `arrivals`, which is 0 or 1.
CLINIC_DEVICE void __clinic_device_phase_add_copies(void* barrier, unsigned arrivals);
/// Whether the latest phase of this parity has ended.
CLINIC_DEVICE unsigned __clinic_device_phase_test(const void* barrier, unsigned parity);
CLINIC_DEVICE void __clinic_device_phase_wait(const void* barrier, unsigned parity);

/// For a block's numbered barriers. With `threads` of 0 it is for all that have not exited. Gives the phase's parity.
CLINIC_DEVICE unsigned __clinic_device_phase_arrive_at(unsigned number, unsigned threads);
CLINIC_DEVICE void __clinic_device_phase_wait_at(unsigned number, unsigned parity);
}
