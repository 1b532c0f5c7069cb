// The simulated GPUs, and which of them each host thread is using.
#pragma once

#include "clinic/device/work.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

struct Device {
    int number = 0;
    Stream* legacy_stream = nullptr;
    Clock all_work;
    Clock blocking_work;  ///< What its legacy default stream waits for.
    Clock floor;          ///< What all of its streams wait for: the latest plain copy between devices.
    unsigned peers = 0;   ///< A bit for each device that may use its memory.
    unsigned flags = 0;
};

Device& device_numbered(int number);
/// The calling host thread's, or in a kernel the one that runs it.
Device& current_device();
void choose_device(int number);
/// Refuses a device that is not there.
void require_device(int number, cudaError_t error = cudaErrorInvalidDevice);

/// A stream lives for good: after it is destroyed its work still runs, and findings still name it.
Stream& new_stream(int device, StreamKind kind);

}  // namespace clinic::device
