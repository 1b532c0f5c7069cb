#pragma once

#include <vector>

#include "clinic/device/allocation.hpp"
#include "threads/workers.hpp"

namespace clinic::device {

/// A stack. It runs one thread after another, and stays with a thread only while that thread waits.
struct Fiber {
    Address stack_top = 0;
    /// By the variable's number. A recursive function needs several of each.
    std::vector<std::vector<Allocation*>> locals;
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
