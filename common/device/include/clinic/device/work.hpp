/// @file
/// Work in streams. Nothing runs when it is queued: it runs at the first wait that covers it.
#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "clinic/device/call_stack.hpp"
#include "clinic/device/clock.hpp"
#include "clinic_cuda/api/launch_attributes.h"

namespace clinic::device {

struct Capture;
struct GraphMemory;
struct Launch;

/// What an action is.
enum class ActionKind { Kernel, Transfer, Library, HostFunction, Allocate, Free, Marker };

/// Something for a stream to do. A graph runs the same action many times.
struct Action {
    ActionKind kind = ActionKind::Marker;  ///< What it is.
    std::string name;                      ///< The kernel, or the runtime call.
    CallStack origin;                      ///< Where the program asked for it.
    std::function<void()> run;             ///< May be empty.
    std::shared_ptr<const Launch> launch;  ///< Of a kernel.
    std::shared_ptr<GraphMemory> memory;   ///< That a graph's node allocates or frees.
};

/// An action that has been queued.
struct Work {
    Action action;                   ///< What is to be done.
    const Stream* stream = nullptr;  ///< Where it is queued.
    std::uint64_t serial = 0;        ///< Counts all work, in the order in which it was queued.
    Clock clock;                     ///< Covers this work and all that comes before it.

    /// Whether it is over by that time.
    bool is_before(const Clock& time) const { return time.covers(*stream, serial); }
};

/// What a stream is for.
enum class StreamKind { Legacy, PerThread, Created, GraphBranch };

/// A queue of work.
struct Stream {
    std::uint64_t number = 0;               ///< 0 is the legacy default stream of the first device.
    StreamKind kind = StreamKind::Created;  ///< What it is for.
    int device = 0;                         ///< That runs its work.
    bool non_blocking = false;              ///< It and the legacy default stream do not wait for each other.
    int priority = 0;                       ///< Only remembered.
    cudaAccessPolicyWindow policy{};        ///< Only remembered.
    CallStack made_at;                      ///< The call that created it.
    Address result_variable = 0;            ///< Where that call stored the handle.

    std::list<std::shared_ptr<Work>> pending;  ///< Oldest first.
    Clock end;                                 ///< When all that was ever queued here is done.
    unsigned polls = 0;                        ///< Queries that were answered "not yet".

    std::shared_ptr<Capture> capture;           ///< That it records into, if any.
    std::vector<std::size_t> capture_frontier;  ///< The nodes that the next captured one follows.
};

/// Whether some work has not run yet.
inline std::atomic<bool> has_pending_work = false;
/// Whether some work has not run yet, or has run and some host thread does not know that it has.
inline std::atomic<bool> has_unawaited_work = false;

/// The work that is being carried out, or null while the host runs.
const Work* running_work();
/// The serial that the next work will get.
std::uint64_t next_work_serial();
/// How many launches have not run yet.
std::uint64_t pending_kernels();
/// Whether other work, or a host thread, could overlap with the running `work`.
bool has_company(const Work& work);
/// Waits for all work of all devices.
void wait_for_all_work();

}  // namespace clinic::device
