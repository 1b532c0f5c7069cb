#pragma once

#include "clinic/device/work.hpp"
#include "clinic_cuda/api/runtime_types.h"

namespace clinic::device {

Stream& legacy_stream();
Stream& new_stream();
/// Refuses a handle that is not a live stream.
Stream& stream_of(cudaStream_t handle);
/// Makes every handle invalid, as cudaDeviceReset does.
void close_streams();
void close_events();
/// Refuses a stream or an event that is not open.
void require_open(bool is_open, const char* reason);

/// An action that is named after the current runtime call, and placed at it.
Action make_action(ActionKind kind, std::function<void()> run = {});

/// Queues the action behind the stream's work and `after`, and gives the time at which it is done. A capturing
/// stream records it instead, and a kernel's actions run when that kernel has ended.
Clock enqueue(Stream& stream, Action action, const Clock& after = {});
/// The time at which new work in this stream could start.
Clock ready_time(const Stream& stream);
/// Runs the work that `time` covers.
void wait_for(const Clock& time);
/// Answers "not yet" a few times, as a GPU would, and then waits.
bool poll_for(const Clock& time, unsigned& polls);

}  // namespace clinic::device
