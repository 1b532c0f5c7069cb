// Switches between stacks. A barrier costs little more than its switch, and Boost's also saves the floating-point
// modes, which no device thread changes. So x86-64 has a shorter one of its own, and other CPUs use Boost's.
#pragma once

#include "clinic/device/threads.hpp"

#if !defined(__x86_64__) || defined(CLINIC_BOOST_CONTEXT)
#define CLINIC_USES_BOOST_CONTEXT
// Boost's lowest layer, because its fiber class unwinds a stack that is dropped, and an abandoned kernel must run no
// more of the user's code.
#include <boost/context/detail/fcontext.hpp>
#endif

namespace clinic::device {

#ifndef CLINIC_USES_BOOST_CONTEXT

/// A context that will start in `Entry`, which must never return.
template <void (*Entry)()>
Context new_context(Address stack_top, std::size_t /*stack_bytes*/) {
    // A function expects a return address, and 0 tells a debugger that the stack ends here.
    const Address stack = stack_top - sizeof(Address);
    *pointer_to<Address>(stack) = 0;
    return {.stack = stack, .frame = 0, .resume = reinterpret_cast<Address>(Entry)};
}

/// Returns when something switches to `saved`, which may be `next` itself.
[[gnu::always_inline]] inline void switch_context(const Context& next, Context& saved) {
    const Context* to = &next;
    Context* from = &saved;
    // Naming every other register as lost leaves it to the compiler to save those in use.
    asm volatile(
        "lea 1f(%%rip), %%rax\n"
        "mov %%rsp, (%1); mov %%rbp, 8(%1); mov %%rax, 16(%1)\n"
        "mov (%0), %%rsp; mov 8(%0), %%rbp\n"
        // Threads at one barrier go on at one place, and a direct branch is much cheaper than an indirect one.
        "cmp %%rax, 16(%0); je 1f; jmp *16(%0)\n"
        "1:"
        : "+D"(to), "+S"(from)
        :
        : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0", "xmm1", "xmm2",
          "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
          "memory", "cc");
}

#else

/// The first thing that a context does when it gets to run.
inline void store_previous_context(boost::context::detail::transfer_t from) {
    static_cast<Context*>(from.data)->stack = address_of(from.fctx);
}

template <void (*Entry)()>
Context new_context(Address stack_top, std::size_t stack_bytes) {
    const auto start = [](boost::context::detail::transfer_t from) {
        store_previous_context(from);
        Entry();
    };
    return {.stack = address_of(boost::context::detail::make_fcontext(pointer_to(stack_top), stack_bytes, start))};
}

[[gnu::always_inline]] inline void switch_context(const Context& next, Context& saved) {
    if (&next != &saved) store_previous_context(boost::context::detail::jump_fcontext(pointer_to(next.stack), &saved));
}

#endif

}  // namespace clinic::device
