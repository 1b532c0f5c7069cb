// Everything that the device announces. It does not know who listens.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "clinic/device/access.hpp"
#include "clinic/device/async_copy.hpp"
#include "clinic/device/host_heap.hpp"
#include "clinic/device/misuse.hpp"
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

/// Fires at every switch between threads, so it has one listener at most, which can ask for silence.
class ThreadSignal {
public:
    /// Makes `listener.*Member` the listener.
    template <auto Member, class Listener>
    void connect(Listener& listener) {
        if (listener_ != nullptr) throw std::logic_error("this event has its one listener");
        listener_ = &listener;
        call_ = [](void* self, Thread& thread) { (static_cast<Listener*>(self)->*Member)(thread); };
    }

    /// Announces the thread, unless its block is the quiet one.
    void operator()(Thread& thread) const {
        if (thread.block != quiet_block && listener_ != nullptr) [[unlikely]]
            call_(listener_, thread);
    }

    const Block* quiet_block = nullptr;  ///< The listener does not want to hear of this block's threads.

private:
    void* listener_ = nullptr;
    void (*call_)(void*, Thread&) = nullptr;
};

struct AtomicAccess {
    const Access& access;
    AtomicOp op = AtomicOp::Add;
    Scope scope = Scope::Device;
    bool result_used = true;
    bool draws_ticket = false;  ///< It steps a counter, where a lock or a flag would set or poll a value.
};

/// One conversion in the format of a kernel's printf, with the argument that is there for it.
struct Conversion {
    std::string_view text;  ///< Such as `%5d`, or `*` for a width.
    abi::Printed wanted = abi::Printed::Integer32;
    std::optional<abi::Printed> given;
    bool is_garbled = false;  ///< It prints something other than that argument.
    bool is_unknown = false;  ///< A GPU prints it as it stands.
};

struct FlowStep {
    abi::Flow kind = abi::Flow::Branch;
    std::uint64_t point = 0;  ///< Names the branch, the loop or the call.
    std::uint64_t loops = 0;  ///< How many loops of its function lie around it.
    std::uint64_t way = 0;    ///< That a branch took.
    Address pc = 0;           ///< The return address of its hook.
};

enum class WarpFault { CallerNotInMask, LanesNeverArrive };

struct Events {
    Signal<Allocation&> allocated;
    /// Shared memory or a local variable starts a new life.
    Signal<Allocation&> renewed;
    Signal<Allocation&> freed;

    /// A sound access by the running thread, the running work or the host. Those that take the fast path are missing.
    Signal<Allocation&, const Access&> accessed;
    Signal<const Fault&> faulted;
    /// The host touches memory of its own that is watched.
    Signal<const Access&> host_memory_accessed;
    Signal<Address, std::size_t> host_memory_freed;
    /// The host goes outside a block of its own heap, or uses one that it has freed.
    Signal<const Access&, const HostBlock&> host_heap_misused;
    /// The host writes these bytes to a file.
    Signal<CopyEnd, const Access&> written_to_file;
    /// The program has copied a block, both of whose sides were announced. In a kernel, only one that had labels.
    Signal<CopyEnd, CopyEnd, std::size_t> bytes_copied;
    /// Device code asks for the label of a part of what it has just copied.
    Signal<Allocation&, const Access&> label_wanted;
    /// Device code has stored a value whose label the access holds.
    Signal<Allocation&, const Access&> label_stored;
    /// Device code uses a value that has this label.
    Signal<abi::Label> label_used;
    /// The name of an array or null, the index, and the array's length.
    Signal<const char*, std::int64_t, std::uint64_t> subscript_failed;
    /// With the return address of its hook.
    Signal<abi::Arithmetic, Address> odd_arithmetic;
    /// A kernel's arithmetic gives this infinity or NaN. With the return address of its hook.
    Signal<double, Address> not_finite;
    /// A kernel calls through a pointer that leads to no device function.
    Signal<Address> wrong_callee;
    /// A __host__ __device__ function calls one that only the other side has.
    Signal<std::string_view> wrong_side_called;
    Signal<> texture_fetched;
    /// These two come only from a program that was built for counting.
    Signal<const FlowStep&> flowed;
    Signal<std::uint64_t> float_operations_done;

    Signal<const ApiCall&, const Refusal&> refused;
    Signal<Transfer&> transfer_requested;
    Signal<const Transfer&> transferred;
    Signal<const Launch&> launch_requested;
    Signal<const Stream&> event_recorded;
    /// The flag says that both events had happened.
    Signal<bool> elapsed_time_asked;
    Signal<> host_waited;
    Signal<const char*> clock_read;
    Signal<std::string_view, std::string_view> removed_call_used;

    Signal<const std::shared_ptr<Work>&> work_started;
    Signal<const Work&> work_finished;
    /// Every host thread now knows that all work is finished.
    Signal<> all_awaited;
    /// cudaMemcpy has returned from an upload of pageable memory. On a GPU the data arrives with this work.
    Signal<const std::shared_ptr<const Work>&, const Transfer&> upload_left_under_way;

    Signal<const Launch&> kernel_started;
    /// Also after a kernel was abandoned.
    Signal<const Launch&> kernel_finished;
    Signal<Block&> block_started;
    Signal<Block&> block_finished;
    /// A thread starts, or goes on after a wait.
    ThreadSignal thread_entered;
    Signal<std::string_view, std::span<const Conversion>> printed;

    Signal<Block&> barrier_passed;
    /// Threads [first, first + count) of the block.
    Signal<Block&, unsigned, unsigned> group_barrier_passed;
    Signal<std::span<Block* const>> grid_barrier_passed;
    /// The warp, the lanes that took part, and the mask that they gave.
    Signal<Block&, unsigned, unsigned, unsigned> warp_synchronised;
    /// A barrier with a separate arrival and wait is known by an address or a small number. The running thread arrives.
    Signal<Address> phase_arrived;
    /// That barrier has all the arrivals that it needs.
    Signal<Block&, Address> phase_ended;
    /// The running thread has waited for that barrier's latest phase.
    Signal<Address> phase_awaited;
    /// After its read and its write were announced.
    Signal<const AsyncCopy&> copy_started;
    /// Its data is about to arrive.
    Signal<const AsyncCopy&> copy_landed;
    Signal<Thread&, Scope> fenced;
    /// These stand around an atomic's access.
    Signal<const AtomicAccess&> atomic_started;
    Signal<const AtomicAccess&> atomic_finished;

    /// A rule of the tensor cores, of asynchronous copies or of barrier objects is broken.
    Signal<const Misuse&> misused;
    /// The lanes at fault come last.
    Signal<Thread&, WarpFault, unsigned> warp_fault;
    /// A lane reads from one that takes no part. A listener may give the value a label.
    Signal<Thread&, unsigned, abi::Label&> shuffle_undefined;
    Signal<std::span<Block* const>> hung;
    /// An assertion, a trap, or a grid barrier in a launch that is not cooperative.
    Signal<cudaError_t, std::string_view> kernel_failed;

    /// The program ends, and nothing has waited for this work.
    Signal<const Work&> left_pending;
    /// Listeners must end the process.
    Signal<std::string_view> unsupported;

    /// These listeners take the place of all others during a rehearsal. Without them there is none.
    std::shared_ptr<Events> rehearsal;
};

inline Events events;

}  // namespace clinic::device
