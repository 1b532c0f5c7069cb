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

/// One kind of event, with any number of listeners.
template <class... Arguments>
class Signal {
public:
    /// Adds a listener for the rest of the run.
    void connect(std::function<void(Arguments...)> listener) { listeners_.push_back(std::move(listener)); }

    /// Calls the listeners in the order in which they were added.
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

/// An atomic operation of device code.
struct AtomicAccess {
    const Access& access;         ///< The memory that it works on.
    AtomicOp op = AtomicOp::Add;  ///< What it does there.
    Scope scope = Scope::Device;  ///< Which threads it is atomic for.
    bool result_used = true;      ///< The program looks at the old value.
    bool draws_ticket = false;    ///< It steps a counter, where a lock or a flag would set or poll a value.
};

/// One conversion in the format of a kernel's printf, with the argument that is there for it.
struct Conversion {
    std::string_view text;                          ///< Such as `%5d`, or `*` for a width.
    abi::Printed wanted = abi::Printed::Integer32;  ///< The type that the format asks for.
    std::optional<abi::Printed> given;              ///< The argument's type, or nothing if there is none.
    bool is_garbled = false;                        ///< It prints something other than that argument.
    bool is_unknown = false;                        ///< A GPU prints it as it stands.
};

/// A thread passes a branch, a loop's head or a call.
struct FlowStep {
    abi::Flow kind = abi::Flow::Branch;  ///< Which of those.
    std::uint64_t point = 0;             ///< Names the branch, the loop or the call.
    std::uint64_t loops = 0;             ///< How many loops of its function lie around it.
    std::uint64_t way = 0;               ///< That a branch took.
    Address pc = 0;                      ///< The return address of its hook.
};

/// How a warp operation's mask can be wrong.
enum class WarpFault { CallerNotInMask, LanesNeverArrive };

/// Every event. Checks connect to those that they need.
struct Events {
    Signal<Allocation&> allocated;  ///< Memory has been allocated.
    /// Shared memory or a local variable starts a new life.
    Signal<Allocation&> renewed;
    Signal<Allocation&> freed;  ///< Memory is being freed.

    /// A sound access by the running thread, the running work or the host. Those that take the fast path are missing.
    Signal<Allocation&, const Access&> accessed;
    Signal<const Fault&> faulted;  ///< An access that may not be made.
    /// The host touches memory of its own that is watched.
    Signal<const Access&> host_memory_accessed;
    Signal<Address, std::size_t> host_memory_freed;  ///< The host frees watched memory of its own.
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
    Signal<> texture_fetched;  ///< A kernel reads a texture.
    /// These two come only from a program that was built for counting.
    Signal<const FlowStep&> flowed;
    Signal<std::uint64_t> float_operations_done;  ///< With their number.

    Signal<const ApiCall&, const Refusal&> refused;  ///< A runtime call fails.
    Signal<Transfer&> transfer_requested;            ///< The host asks for a copy or a memset.
    Signal<const Transfer&> transferred;             ///< The copy or memset is carried out.
    Signal<const Launch&> launch_requested;          ///< A launch is queued.
    Signal<const Stream&> event_recorded;            ///< An event is recorded in this stream.
    /// The flag says that both events had happened.
    Signal<bool> elapsed_time_asked;
    Signal<> host_waited;            ///< The host waits for the device.
    Signal<const char*> clock_read;  ///< With the name of the host's function.
    /// A call that CUDA 13 removed, and its replacement.
    Signal<std::string_view, std::string_view> removed_call_used;

    Signal<const std::shared_ptr<Work>&> work_started;  ///< A stream starts a piece of work.
    Signal<const Work&> work_finished;                  ///< A stream finishes it.
    /// Every host thread now knows that all work is finished.
    Signal<> all_awaited;
    /// cudaMemcpy has returned from an upload of pageable memory. On a GPU the data arrives with this work.
    Signal<const std::shared_ptr<const Work>&, const Transfer&> upload_left_under_way;

    Signal<const Launch&> kernel_started;  ///< Before its first block.
    /// Also after a kernel was abandoned.
    Signal<const Launch&> kernel_finished;
    Signal<Block&> block_started;   ///< Before its first thread.
    Signal<Block&> block_finished;  ///< After its last thread.
    /// A thread starts, or goes on after a wait.
    ThreadSignal thread_entered;
    Signal<std::string_view, std::span<const Conversion>> printed;  ///< A kernel calls printf with this format.

    Signal<Block&> barrier_passed;  ///< A block's threads leave a barrier.
    /// Threads [first, first + count) of the block.
    Signal<Block&, unsigned, unsigned> group_barrier_passed;
    Signal<std::span<Block* const>> grid_barrier_passed;  ///< A grid's blocks leave a barrier.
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
    Signal<Thread&, Scope> fenced;  ///< A thread passes a memory fence.
    /// These stand around an atomic's access.
    Signal<const AtomicAccess&> atomic_started;
    Signal<const AtomicAccess&> atomic_finished;  ///< After the access.

    /// A rule of the tensor cores, of asynchronous copies or of barrier objects is broken.
    Signal<const Misuse&> misused;
    /// The lanes at fault come last.
    Signal<Thread&, WarpFault, unsigned> warp_fault;
    /// A lane reads from one that takes no part. A listener may give the value a label.
    Signal<Thread&, unsigned, abi::Label&> shuffle_undefined;
    Signal<std::span<Block* const>> hung;  ///< No thread of these blocks can ever go on.
    /// An assertion, a trap, or a grid barrier in a launch that is not cooperative.
    Signal<cudaError_t, std::string_view> kernel_failed;

    /// The program ends, and nothing has waited for this work.
    Signal<const Work&> left_pending;
    /// Listeners must end the process.
    Signal<std::string_view> unsupported;

    /// These listeners take the place of all others during a rehearsal. Without them there is none.
    std::shared_ptr<Events> rehearsal;
};

inline Events events;  ///< The device's one set of events.

}  // namespace clinic::device
