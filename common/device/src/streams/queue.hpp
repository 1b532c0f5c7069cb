#pragma once

#include "streams/devices.hpp"

namespace clinic::device {

/// Refuses a handle that is not a live stream.
Stream& stream_of(cudaStream_t handle);
/// Makes the handles of a device invalid, as cudaDeviceReset does.
void close_streams(int device);
void close_events(int device);
/// Refuses a stream or an event that is not open.
void require_open(bool is_open, const char* reason);

/// An action that is named after the current runtime call, and placed at it.
Action make_action(ActionKind kind, std::function<void()> run = {});

/// Queues the action behind the stream's work and `after`, and gives the time at which it is done. A capturing
/// stream records it instead, and a kernel's actions run when that kernel has ended.
Clock enqueue(Stream& stream, Action action, const Clock& after = {});
/// The end of a transfer that has run, which on a GPU would still be under way. Only a wait covers it.
std::shared_ptr<const Work> leave_under_way(Stream& stream);
/// The time at which new work in this stream could start.
Clock ready_time(const Stream& stream);
/// Whether all the work that `time` covers has run.
bool has_passed(const Clock& time);
/// Runs that work, and the calling thread then knows that it is done.
void wait_for(const Clock& time);
/// Answers "not yet" a few times, as a GPU would, and then waits.
bool poll_for(const Clock& time, unsigned& polls);
/// Forgets the work that every host thread has learnt of by now.
void settle_work();

}  // namespace clinic::device
