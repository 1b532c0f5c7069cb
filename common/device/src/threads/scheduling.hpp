// How the running device thread gives way to others. `frame` is that of the hook which the user's code called.
#pragma once

#include "clinic/device/threads.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

/// Lets the other threads run. Lanes that do so at each volatile access advance in step, as old code expects.
void take_turns(Address frame);
/// The same, for a read that may be waiting for another thread's write.
void poll(Address address, Bits value, Address frame);
/// Gives the others a turn only when this read has seen the same value before.
void poll_if_repeated(Address address, Bits value, Address frame);

/// Whether work is pending that a GPU could run beside this kernel, so that a spinning thread may be waiting for it.
inline bool are_other_streams_busy = false;

/// Ends the running kernel. Every later runtime call fails with `error`.
[[noreturn]] void abandon_kernel(cudaError_t error);

}  // namespace clinic::device
