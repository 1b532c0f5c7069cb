/// @file
/// What each of the host's threads knows to be finished. A thread learns that from its own waits, and from other
/// threads through a start, a join, a lock or an atomic. Nothing here needs the device's lock.
#pragma once

#include "clinic/device/call_stack.hpp"
#include "clinic/device/clock.hpp"

namespace clinic::device {

/// One of the host's threads.
class HostThread {
public:
    /// Starts with what the calling thread knows. One that `may_use_results` keeps work unawaited until it has learnt
    /// of it, and the runtime's own threads and an idle pool's do not.
    explicit HostThread(bool may_use_results);
    HostThread(const HostThread&) = delete;
    HostThread& operator=(const HostThread&) = delete;
    ~HostThread();

    /// Makes this the calling thread's record.
    void adopt();

    Clock known;  ///< The work that it knows to be finished.
};

/// What the calling thread knows to be finished.
Clock known_to_host();
/// Replaces that, and gives what it was.
Clock exchange_known(Clock known);
/// Adds to it.
void learn(const Clock& time);
/// Whether every thread that may use results knows that this work is finished.
bool is_known_to_all(const Stream& stream, std::uint64_t serial);
/// Whether the calling thread's waits are not all that counts.
bool has_other_host_threads();
/// While all threads know that all work is finished, they have nothing to hand to each other.
void note_all_is_known(bool is_known);

/// The calling thread hands what it knows to the lock, the atomic or the thread with this address.
void release_to(Address object);
/// It takes what others have handed to that.
void acquire_from(Address object);

}  // namespace clinic::device
