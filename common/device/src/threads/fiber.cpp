#include "threads/fiber.hpp"

#include <sys/mman.h>

#include <deque>

#include "clinic/device/arena.hpp"
#include "clinic_cuda/base/entry_points.h"

namespace clinic::device {
namespace {

constexpr std::size_t kStackSlotBytes = std::size_t{1} << kStackShift;
constexpr std::size_t kGuardBytes = 65536;

std::deque<Fiber> all_fibers;

}  // namespace

Fiber& new_fiber() {
    const std::lock_guard lock(workers_mutex);
    const Address slot = kStacksBegin + all_fibers.size() * kStackSlotBytes;
    // A mapping that is marked as a stack does not count towards the limit on the program's data.
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED | MAP_GROWSDOWN;
    if (all_fibers.size() == kMostStacks ||
        mmap(pointer_to(slot), kStackSlotBytes, PROT_READ | PROT_WRITE, kFlags, -1, 0) == MAP_FAILED) {
        __clinic_unsupported("more than 24576 threads that all wait at the same time");
    }
    mprotect(pointer_to(slot), kGuardBytes, PROT_NONE);
    // Staggered tops spread the busiest bytes of the stacks over the CPU's cache.
    const std::size_t stagger = all_fibers.size() % 61 * 1088;
    return all_fibers.emplace_back(Fiber{slot + kStackSlotBytes - stagger});
}

}  // namespace clinic::device
