// Work in streams. Nothing runs when it is queued: it runs at the first wait that covers it.
#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

struct Stream;
struct Capture;
struct Launch;

enum class ActionKind { Kernel, Transfer, HostFunction, Allocate, Free, Marker };

/// Something for a stream to do. A graph runs the same action many times.
struct Action {
    ActionKind kind = ActionKind::Marker;
    std::string name;  ///< The kernel, or the runtime call.
    CallStack origin;
    std::function<void()> run;
    std::shared_ptr<const Launch> launch;  ///< Of a kernel.
};

/// A point in time: for each stream, the latest of its work that comes before.
class Clock {
public:
    void include(const Stream& stream, std::uint64_t serial);
    /// Leaves out work that has run, since the host has waited for that already.
    void join(const Clock& other);
    bool covers(const Stream& stream, std::uint64_t serial) const;
    bool has_passed() const;

private:
    std::vector<std::pair<const Stream*, std::uint64_t>> latest_;
};

struct Work {
    Action action;
    const Stream* stream = nullptr;
    std::uint64_t serial = 0;
    Clock clock;  ///< Covers this work and all that it waits for.
    /// Once it has run: the host's wait orders it before the work with this serial, and all later work.
    std::uint64_t awaited_before = 0;
};

struct Stream {
    std::uint64_t number = 0;  ///< 0 is the legacy default stream.
    bool non_blocking = false;
    bool in_graph = false;  ///< Carries one branch of a graph.
    int priority = 0;
    CallStack made_at;
    Address result_variable = 0;

    std::list<std::shared_ptr<Work>> pending;
    unsigned polls = 0;

    std::shared_ptr<Capture> capture;
    std::vector<std::size_t> capture_frontier;  ///< The nodes that the next captured one follows.
};

inline bool has_pending_work = false;

/// The work that is being carried out, or null while the host runs.
const Work* running_work();
std::uint64_t next_work_serial();
std::uint64_t oldest_pending_serial();
std::uint64_t pending_kernels();
/// Whether nothing orders these two. `earlier` has run, and `later` is running.
bool are_concurrent(const Work& earlier, const Work& later);
/// Whether any pending work could run at the same time as `work`.
bool has_company(const Work& work);
void wait_for_device();

}  // namespace clinic::device
