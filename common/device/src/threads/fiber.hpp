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

/// The first thing that a context does when it gets to run.
inline void store_previous_context(boost::context::detail::transfer_t from) {
    if (from.data != nullptr) *static_cast<Context*>(from.data) = from.fctx;
}

/// The current context is stored in `saved`, if given.
[[gnu::always_inline]] inline void switch_context(Context next, Context* saved) {
    store_previous_context(boost::context::detail::jump_fcontext(next, saved));
}

/// The same for a `next` that has run before. This arrives by a return instead of a jump, so that calls and returns
/// stay paired and the CPU can predict them: threads at one barrier all return to the same place.
[[gnu::always_inline]] inline void swap_waiting_contexts(Context next, Context& saved) {
    const auto arrive = [](boost::context::detail::transfer_t from) { return from; };
    store_previous_context(boost::context::detail::ontop_fcontext(next, &saved, arrive));
}

}  // namespace clinic::device
