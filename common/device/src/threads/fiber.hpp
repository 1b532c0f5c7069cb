#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <vector>

#include "clinic/device/allocation.hpp"

namespace clinic::device {

// Boost's lowest layer, because its fiber class unwinds a stack that is dropped, and an abandoned kernel must run no
// more of the user's code.
using Context = boost::context::detail::fcontext_t;

struct LocalArray {
    Address declaration = 0;
    Allocation* allocation = nullptr;
};

/// A stack. It runs one thread after another, and stays with a thread only while that thread waits.
struct Fiber {
    Address stack_top = 0;
    Context context = nullptr;
    std::vector<LocalArray> local_arrays;
};

/// The fiber will start in `entry`.
Fiber& take_fiber(void (*entry)(boost::context::detail::transfer_t));
void give_back(Fiber& fiber);

}  // namespace clinic::device
