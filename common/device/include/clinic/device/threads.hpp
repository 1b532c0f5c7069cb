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

inline constexpr unsigned kWarpSize = 32;

struct Kernel {
    abi::Kernel facts{};
    std::string name;
    std::uint64_t serial = 0;
    unsigned max_threads = 0;
    std::size_t max_dynamic_shared_bytes = 0;
};

struct Launch {
    const Kernel* kernel = nullptr;
    dim3 grid;
    dim3 block;
    std::size_t shared_bytes = 0;
    std::uint64_t stream = 0;
    bool cooperative = false;
    CallStack origin;
    CUstream_st* stream_handle = nullptr;  ///< As the program gave it.

    std::vector<std::byte> argument_bytes;
    std::vector<void*> arguments;
    /// The arguments that are pointers, and the words of structures, which may be.
    std::vector<Address> possible_pointers;

    std::uint64_t blocks() const { return std::uint64_t{grid.x} * grid.y * grid.z; }
    unsigned threads_per_block() const { return block.x * block.y * block.z; }
};

enum class Wait : std::uint8_t { None, Turn, Barrier, GroupBarrier, GridBarrier, Phase, Warp, Exited };

struct WarpRequest {
    WarpOp op = WarpOp::Sync;
    unsigned mask = 0;
    Bits value = 0;
    int lane = 0;
    int width = 0;
    abi::Label label = 0;  ///< Of `value`.
};

/// What a thread has lately read while it may be waiting for a change.
struct Polls {
    unsigned count = 0;
    bool stalled = false;       ///< The latest poll saw nothing new.
    bool was_volatile = false;  ///< The latest poll was a volatile read.
    bool proved_stuck = false;
    std::uint64_t state = 0;  ///< A hash of its registers and its stack, while the stall watch wants one.
    std::uint64_t remembered_state = 0;
    std::array<std::pair<Address, Bits>, 4> recent{};

    Address latest() const { return recent[(count - 1) % recent.size()].first; }
};

struct Block;
struct Fiber;

/// Where a stack that is not running will go on.
struct Context {
    Address stack = 0;
    Address frame = 0;
    Address resume = 0;
};

/// What a barrier touches comes first, in one line of the CPU's cache.
struct alignas(64) Thread {
    Block* block = nullptr;
    Context context;
    Address wait_frame = 0;  ///< The frame of the runtime's function in which it waits.
    uint3 index{};
    unsigned rank = 0;
    Wait wait = Wait::None;
    bool follows_fence = false;  ///< It has written nothing since a fence.

    Fiber* fiber = nullptr;
    Polls polls;
    WarpRequest request;
    Bits result = 0;
    abi::Label result_label = 0;

    unsigned warp() const { return rank / kWarpSize; }
    unsigned lane() const { return rank % kWarpSize; }
    CallStack wait_stack() const { return CallStack::from(wait_frame); }
};

struct Warp {
    unsigned live = 0;  ///< Lanes that exist and have not exited.
    unsigned waiting = 0;
};

struct SharedArray {
    const abi::Variable* declaration = nullptr;  ///< Null for the dynamic array.
    Allocation* allocation = nullptr;
    std::uint64_t block_serial = 0;
};

/// Room for one block. Later blocks use it again, so `slot` suits a listener as an index.
struct Block {
    std::size_t slot = 0;
    std::uint64_t serial = 0;
    const Launch* launch = nullptr;
    std::uint64_t number = 0;
    uint3 index{};
    std::vector<Thread> threads;
    std::vector<Warp> warps;
    unsigned live = 0;

    unsigned at_barrier = 0;
    int barrier_votes = 0;
    Address barrier_pc = 0;
    bool barrier_diverged = false;
    int passed_votes = 0;  ///< At the barrier that was passed last.

    std::vector<SharedArray> shared;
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
