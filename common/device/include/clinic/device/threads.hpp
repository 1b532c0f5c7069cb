// A launch, and its blocks and threads while they run.
#pragma once

#include <string>
#include <vector>

#include "clinic/device/allocation.hpp"
#include "clinic_cuda/base/entry_points.h"

namespace clinic::device {

using __clinic::AtomicOp;
using __clinic::Bits;
using __clinic::Scope;
using __clinic::WarpOp;

inline constexpr unsigned kWarpSize = 32;  ///< The lanes of a warp.

/// A kernel that the program has registered.
struct Kernel {
    abi::Kernel facts{};                       ///< What the compiler found out about it.
    std::string name;                          ///< As the source spells it.
    std::uint64_t serial = 0;                  ///< Tells kernels apart.
    unsigned max_threads = 0;                  ///< The largest block that it may be launched with.
    std::size_t max_dynamic_shared_bytes = 0;  ///< The most that a launch may ask for.
};

/// One launch, with a copy of its arguments.
struct Launch {
    const Kernel* kernel = nullptr;        ///< What runs.
    dim3 grid;                             ///< The number of blocks in each direction.
    dim3 block;                            ///< The number of threads in each direction.
    std::size_t shared_bytes = 0;          ///< Of dynamic shared memory.
    std::uint64_t stream = 0;              ///< The stream's number, as findings give it.
    int device = 0;                        ///< That runs it.
    bool cooperative = false;              ///< Its blocks may wait for each other.
    CallStack origin;                      ///< Where it was launched.
    CUstream_st* stream_handle = nullptr;  ///< As the program gave it.

    std::vector<std::byte> argument_bytes;  ///< The arguments' values.
    std::vector<void*> arguments;           ///< Each argument's place in those bytes.
    /// The arguments that are pointers, and the words of structures, which may be.
    std::vector<Address> possible_pointers;

    /// The number of blocks in the grid.
    std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
    /// The number of threads in a block.
    unsigned threads_per_block() const { return block.x * block.y * block.z; }
};

/// What keeps a thread from running.
enum class Wait : std::uint8_t { None, Turn, Barrier, GroupBarrier, GridBarrier, Phase, Warp, Exited };

/// A lane's part in a shuffle, a vote or another operation of its warp.
struct WarpRequest {
    WarpOp op = WarpOp::Sync;  ///< The operation.
    unsigned mask = 0;         ///< The lanes that must take part.
    Bits value = 0;            ///< What this lane brings.
    int lane = 0;              ///< A shuffle's source lane, distance or mask.
    int width = 0;             ///< The size of a shuffle's segments.
    abi::Label label = 0;      ///< Of `value`.
};

/// What a thread has lately read while it may be waiting for a change.
struct Polls {
    unsigned count = 0;                  ///< How many reads have been polls.
    bool stalled = false;                ///< The latest poll saw nothing new.
    bool was_volatile = false;           ///< The latest poll was a volatile read.
    bool proved_stuck = false;           ///< It came back to a state that it had been in.
    std::uint64_t state = 0;             ///< A hash of its registers and its stack, while the stall watch wants one.
    std::uint64_t remembered_state = 0;  ///< An earlier state, to find a cycle with.
    std::array<std::pair<Address, Bits>, 4> recent{};  ///< Addresses, and the values read there.

    /// The address that it polled last.
    Address latest() const { return recent[(count - 1) % recent.size()].first; }
};

struct Block;
struct Fiber;

/// Where a stack that is not running will go on.
struct Context {
    Address stack = 0;   ///< The stack pointer.
    Address frame = 0;   ///< The frame pointer.
    Address resume = 0;  ///< The next instruction.
};

/// What a barrier touches comes first, in one line of the CPU's cache.
struct alignas(64) Thread {
    Block* block = nullptr;      ///< That it belongs to.
    Context context;             ///< Valid while it waits.
    Address wait_frame = 0;      ///< The frame of the runtime's function in which it waits.
    uint3 index{};               ///< Its `threadIdx`.
    unsigned rank = 0;           ///< Its number in the block.
    Wait wait = Wait::None;      ///< What it is waiting for.
    bool follows_fence = false;  ///< It has written nothing since a fence.

    Fiber* fiber = nullptr;       ///< Its stack, or null.
    Polls polls;                  ///< Its latest polls.
    WarpRequest request;          ///< The warp operation that it waits in.
    Bits result = 0;              ///< Of that operation.
    abi::Label result_label = 0;  ///< Of `result`.

    /// Its warp's number in the block.
    unsigned warp() const { return rank / kWarpSize; }
    /// Its number in the warp.
    unsigned lane() const { return rank % kWarpSize; }
    /// Where it waits.
    CallStack wait_stack() const { return CallStack::from(wait_frame); }
};

/// The state of 32 lanes, a bit for each.
struct Warp {
    unsigned live = 0;     ///< Lanes that exist and have not exited.
    unsigned waiting = 0;  ///< Lanes that wait in a warp operation.
};

/// A block's copy of one shared variable.
struct SharedArray {
    const abi::Variable* declaration = nullptr;  ///< Null for the dynamic array.
    Allocation* allocation = nullptr;            ///< Its memory.
    std::uint64_t block_serial = 0;              ///< The block that used it last.
};

/// Room for one block. Later blocks use it again, so `slot` suits a listener as an index.
struct Block {
    std::size_t slot = 0;            ///< The number of this room.
    std::uint64_t serial = 0;        ///< Tells apart the blocks that have used it.
    const Launch* launch = nullptr;  ///< That it belongs to.
    std::uint64_t number = 0;        ///< Its number in the grid.
    uint3 index{};                   ///< Its `blockIdx`.
    std::vector<Thread> threads;     ///< By rank.
    std::vector<Warp> warps;         ///< By number.
    unsigned live = 0;               ///< How many threads have not exited.

    unsigned at_barrier = 0;        ///< How many wait at a barrier.
    int barrier_votes = 0;          ///< How many of those gave a true predicate.
    Address barrier_pc = 0;         ///< The barrier's place in the code.
    bool barrier_diverged = false;  ///< They do not all wait at that one.
    int passed_votes = 0;           ///< At the barrier that was passed last.

    std::vector<SharedArray> shared;  ///< Its shared variables.
};

/// The position of block or thread `number` in a grid or block of this shape.
inline uint3 index_in(const dim3& shape, std::uint64_t number) {
    if (number < shape.x) return {static_cast<unsigned>(number), 0, 0};
    return {static_cast<unsigned>(number % shape.x), static_cast<unsigned>(number / shape.x % shape.y),
            static_cast<unsigned>(number / shape.x / shape.y)};
}

/// Grows whenever something happens that a waiting thread could notice.
extern constinit thread_local std::uint64_t visible_changes __attribute__((tls_model("initial-exec")));

/// The device thread that this OS thread is running, or null in host code.
extern constinit thread_local Thread* running_thread __attribute__((tls_model("initial-exec")));

}  // namespace clinic::device
