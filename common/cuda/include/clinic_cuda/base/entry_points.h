// What our headers call in the runtime. Device code passes it only scalars and pointers.
#pragma once

#include <stddef.h>

#include "clinic_cuda/base/dimensions.h"

struct CUstream_st;

namespace __clinic {

using Bits = unsigned long long;

enum class Scope : unsigned char { Block, Device, System };

enum class AtomicOp : unsigned char { Add, Sub, Exch, Min, Max, Inc, Dec, Cas, And, Or, Xor, Load, Store, Custom };
/// Whether the operation steps a counter.
constexpr bool is_counting(AtomicOp op) {
    return op == AtomicOp::Add || op == AtomicOp::Sub || op == AtomicOp::Inc || op == AtomicOp::Dec;
}
enum class AtomicType : unsigned char { U8, U16, I32, U32, I64, U64, F32, F64 };
/// The new value of a Custom atomic. It must not touch device memory.
using AtomicUpdate = Bits (*)(Bits old, Bits operand);

enum class WarpOp : unsigned char {
    Sync,
    ShuffleIndex,
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    Ballot,
    All,
    Any,
    Uniform,
    MatchAny,
    MatchAll,  ///< Gives the mask when all values are equal, else 0.
    ReduceAdd,
    ReduceMinSigned,
    ReduceMaxSigned,
    ReduceMinUnsigned,
    ReduceMaxUnsigned,
    ReduceAnd,
    ReduceOr,
    ReduceXor,
    ActiveMask,  ///< Takes no mask, and gives the lanes that reach this call together.
    Task,        ///< The runtime's own: see WarpTask.
};

}  // namespace __clinic

extern "C" {

/// Gives a cudaError_t. `arguments` holds the values one after another, each at its alignment.
CLINIC_DEVICE int __clinic_device_launch(const void* kernel, const void* arguments, unsigned grid_x, unsigned grid_y,
                                         unsigned grid_z, unsigned block_x, unsigned block_y, unsigned block_z,
                                         size_t shared_bytes, CUstream_st* stream);

CLINIC_DEVICE void __clinic_device_barrier();
/// Votes are cast before a barrier and counted after it.
CLINIC_DEVICE void __clinic_device_cast_vote(int predicate);
CLINIC_DEVICE int __clinic_device_count_votes();
/// A barrier for threads [first, first + count) of the block: tiles wider than a warp.
CLINIC_DEVICE void __clinic_device_group_barrier(unsigned first, unsigned count);
CLINIC_DEVICE void __clinic_device_grid_barrier();
CLINIC_DEVICE bool __clinic_device_is_cooperative();
CLINIC_DEVICE void __clinic_device_fence(__clinic::Scope scope);
/// `value` has zeros above its type's bytes. `lane` and `width` are for shuffles.
CLINIC_DEVICE __clinic::Bits __clinic_device_warp(__clinic::WarpOp op, unsigned mask, __clinic::Bits value, int lane,
                                                  int width);
/// The compiler gives this its hook. It gives the old value. `extra` is the value that Cas compares with, or the
/// AtomicUpdate of Custom.
CLINIC_DEVICE __clinic::Bits __clinic_device_atomic(volatile void* address, __clinic::Bits operand,
                                                    __clinic::Bits extra, __clinic::AtomicOp op,
                                                    __clinic::AtomicType type, __clinic::Scope scope);

CLINIC_DEVICE long long __clinic_device_clock();
CLINIC_DEVICE void __clinic_device_sleep(unsigned nanoseconds);
[[noreturn]] CLINIC_DEVICE void __clinic_device_trap();
/// 0 global, 1 shared, 2 constant, 3 local.
CLINIC_DEVICE int __clinic_device_address_space(const volatile void* address);
/// The place in the running block's shared memory whose address has these low 32 bits.
CLINIC_DEVICE void* __clinic_device_shared_at(size_t address);

/// Ends the run with the outcome `unsupported`.
[[noreturn]] CLINIC_BOTH void __clinic_unsupported(const char* feature);
/// A note that CUDA 13 no longer has `name`.
CLINIC_BOTH void __clinic_removed(const char* name, const char* replacement);
}
