// What the access hooks ask of the scheduler. Each function is called by the running device thread.
#pragma once

#include "clinic/device/threads.hpp"
#include "clinic_cuda/runtime_types.h"

namespace clinic::device {

/// Grows whenever something happens that a waiting thread could notice.
extern constinit thread_local std::uint64_t visible_changes __attribute__((tls_model("initial-exec")));

// `frame` is the frame pointer of the hook that the user's code called.

/// Lets the other threads run. Lanes that do so at each volatile access advance in step, as old code expects.
void take_turns(Address frame);
/// The same, for a read that may be waiting for another thread's write.
void poll(Address address, Bits value, Address frame);
/// Gives the others a turn only when this read has seen the same value before.
void poll_if_repeated(Address address, Bits value, Address frame);

/// Ends the running kernel. Every later runtime call fails with `error`.
[[noreturn]] void abandon_kernel(cudaError_t error);

}  // namespace clinic::device
