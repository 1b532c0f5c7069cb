/// @file
/// Broken rules of the tensor cores, of asynchronous copies and of barrier objects.
#pragma once

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// The rule that was broken, and what Misuse::given and Misuse::wanted then hold.
enum class MisuseKind {
    PartOfWarp,       ///< `given` is the mask of the lanes that came.
    DifferentCalls,   ///< Lane `given` made the call that returns to `wanted`.
    DifferentTiles,   ///< Lane `given` names another address or stride.
    TileAddress,      ///< The address `given` is no multiple of `wanted`.
    TileStride,       ///< The stride `given` is no multiple of `wanted`.
    TileInLocal,      ///< The tile at `given` is a thread's own.
    CopySize,         ///< `given` bytes, of which `wanted` come from the source.
    CopyLength,       ///< The size `given` is no multiple of `wanted`.
    CopyAddress,      ///< The address `given` is no multiple of `wanted`.
    NotShared,        ///< The address `given` should be in shared memory.
    NotGlobal,        ///< The address `given` should be in global memory.
    BarrierNotSetUp,  ///< The barrier at `given` has no count.
};

/// A call that breaks such a rule. The device goes on as well as it can.
struct Misuse {
    MisuseKind kind;           ///< The rule.
    const Thread& thread;      ///< That made the call, and need not be running.
    const char* operation;     ///< In words for a finding.
    Address pc = 0;            ///< In the user's code.
    std::uint64_t given = 0;   ///< See MisuseKind.
    std::uint64_t wanted = 0;  ///< See MisuseKind.
};

}  // namespace clinic::device
