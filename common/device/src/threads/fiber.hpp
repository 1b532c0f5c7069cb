#pragma once

#include <vector>

#include "clinic/device/allocation.hpp"
#include "threads/workers.hpp"

namespace clinic::device {

struct LocalArray {
    Address declaration = 0;
    Allocation* allocation = nullptr;
};

/// A stack. It runs one thread after another, and stays with a thread only while that thread waits.
struct Fiber {
    Address stack_top = 0;
    std::vector<LocalArray> local_arrays;
};

inline PerWorker<std::vector<Fiber*>> idle_fibers;

Fiber& new_fiber();

inline Fiber& take_fiber() {
    if (idle_fibers->empty()) return new_fiber();
    Fiber& fiber = *idle_fibers->back();
    idle_fibers->pop_back();
    return fiber;
}

inline void give_back(Fiber& fiber) { idle_fibers->push_back(&fiber); }

}  // namespace clinic::device
