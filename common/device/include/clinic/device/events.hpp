// Everything that the device announces. It does not know who listens.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "clinic/device/refusal.hpp"
#include "clinic/device/threads.hpp"
#include "clinic/device/work.hpp"

namespace clinic::device {

template <class... Arguments>
class Signal {
public:
    void connect(std::function<void(Arguments...)> listener) { listeners_.push_back(std::move(listener)); }

    void operator()(Arguments... arguments) const {
        for (const auto& listener : listeners_) listener(arguments...);
    }

private:
    std::vector<std::function<void(Arguments...)>> listeners_;
};

/// For what happens to every thread: one listener at most, called directly.
template <class Argument>
class QuickSignal {
public:
    void connect(void (*listener)(Argument)) {
        if (std::exchange(listener_, listener) != nullptr) throw std::logic_error("this event has its one listener");
    }

    void operator()(Argument argument) const {
        if (listener_ != nullptr) listener_(argument);
    }

private:
    void (*listener_)(Argument) = nullptr;
};

struct AtomicAccess {
    Address address = 0;
    std::size_t size = 0;
    AtomicOp op = AtomicOp::Add;
    Scope scope = Scope::Device;
    bool result_used = true;
    Address frame = 0;  ///< Of the runtime's function that the user's code called.
};

enum class WarpFault { CallerNotInMask, LanesNeverArrive };

struct Events {
    Signal<Allocation&> allocated;
    /// Shared memory or a local array starts a new life. The flag says that it already holds values.
    Signal<Allocation&, bool> renewed;
    Signal<Allocation&> freed;
    /// The running work or thread reads or writes these bytes on the program's behalf: a texture fetch, a library.
    Signal<Address, std::size_t, bool> touched;
    Signal<> texture_fetched;

    Signal<const ApiCall&, const Refusal&> refused;
    /// A runtime call is about to store its answer in these bytes.
    Signal<Address, std::size_t> result_stored;
    Signal<Transfer&> transfer_requested;
    Signal<const Transfer&> transferred;
    Signal<const Launch&> launch_requested;
    Signal<const Stream&> event_recorded;
    /// The flag says that both events had happened.
    Signal<bool> elapsed_time_asked;
    Signal<> host_waited;
    Signal<std::string_view, std::string_view> removed_call_used;

    Signal<const std::shared_ptr<Work>&> work_started;
    Signal<const Work&> work_finished;

    Signal<const Launch&> kernel_started;
    /// Also after a kernel was abandoned.
    Signal<const Launch&> kernel_finished;
    Signal<Block&> block_started;
    Signal<Block&> block_finished;
    /// A thread starts, or goes on after a wait.
    QuickSignal<Thread&> thread_entered;
    Signal<std::string_view> printed;

    Signal<Block&> barrier_passed;
    /// Threads [first, first + count) of the block.
    Signal<Block&, unsigned, unsigned> group_barrier_passed;
    Signal<std::span<Block* const>> grid_barrier_passed;
    /// The warp, the lanes that took part, and the mask that they gave.
    Signal<Block&, unsigned, unsigned, unsigned> warp_synchronised;
    Signal<Thread&, Scope> fenced;
    /// Before the memory is touched.
    QuickSignal<const AtomicAccess&> atomic_started;

    /// The lanes at fault come last.
    Signal<Thread&, WarpFault, unsigned> warp_fault;
    /// A lane reads from one that takes no part. A listener may choose the value.
    Signal<Thread&, unsigned, Bits&> shuffle_undefined;
    Signal<std::span<Block* const>> hung;
    /// An assertion, a trap, or a grid barrier in a launch that is not cooperative.
    Signal<cudaError_t, std::string_view> kernel_failed;

    /// The program ends, and nothing has waited for this work.
    Signal<const Work&> left_pending;
    /// Listeners must end the process.
    Signal<std::string_view> unsupported;
};

inline Events events;

}  // namespace clinic::device
