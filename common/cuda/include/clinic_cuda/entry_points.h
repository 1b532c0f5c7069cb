// What the headers and translated code call in the runtime. A name that starts with __clinic_device_ belongs to
// device code alone, and one that starts with __clinic_host_ to host code alone.
#pragma once

#include <stddef.h>

#include "clinic_cuda/dimensions.h"

struct CUstream_st;

namespace __clinic {

using Bits = unsigned long long;

enum class Scope : unsigned char { Block, Device, System };

enum class AtomicOp : unsigned char { Add, Sub, Exch, Min, Max, Inc, Dec, Cas, And, Or, Xor, Load, Store, Custom };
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
};

enum class VariableSpace : unsigned char { Device, Constant, Managed };

/// What the toolchain learns from a kernel's call graph. It writes these into the object file.
struct KernelFacts {
    unsigned magic;  ///< Not zero, so that the bytes are stored in the file.
    unsigned static_shared_bytes;
    unsigned reaches_fence;       ///< __clinic_device_fence
    unsigned reaches_warp_order;  ///< __clinic_device_warp or __clinic_device_group_barrier
    unsigned is_self_contained;   ///< Its blocks need nothing of the runtime that is kept for the whole device.
};

struct Parameter {
    const void* value;
    size_t size;
    size_t alignment;
    bool is_pointer;
};

/// Calls `kernel` with the values that `arguments` point to.
using Invoker = void (*)(void (*kernel)(), void* const* arguments);

}  // namespace __clinic

extern "C" {

/// False on the host, and while a launch's arguments are on their way: a kernel then queues itself and returns.
CLINIC_PER_THREAD bool __clinic_runs_kernel_body;

void __clinic_push_launch(dim3 grid, dim3 block, size_t shared_bytes, CUstream_st* stream);
void __clinic_pop_launch();
/// `inside_kernel` is any address in the kernel's code.
void __clinic_queue_kernel(const void* inside_kernel, const __clinic::KernelFacts* facts, unsigned max_threads,
                           __clinic::Invoker invoker, const __clinic::Parameter* parameters, size_t count);
void __clinic_register_variable(const volatile void* address, size_t size, size_t element_size, const char* name,
                                __clinic::VariableSpace space, const char* file, int line);

void* __clinic_device_shared(const volatile void* declaration, size_t size, size_t element_size, size_t columns,
                             const char* name);
void* __clinic_device_dynamic_shared(size_t element_size, const char* name);
/// Gives `declared` itself on the host. `initialised` asks for a copy of its bytes.
void* __clinic_enter_array(const volatile void* declared, size_t size, size_t element_size, const char* name,
                           bool initialised);
void __clinic_leave_array(const volatile void* storage);

void __clinic_device_barrier();
/// Votes are cast before a barrier and counted after it.
void __clinic_device_cast_vote(int predicate);
int __clinic_device_count_votes();
/// A barrier for threads [first, first + count) of the block: tiles wider than a warp.
void __clinic_device_group_barrier(unsigned first, unsigned count);
void __clinic_device_grid_barrier();
bool __clinic_device_is_cooperative();
void __clinic_device_fence(__clinic::Scope scope);
/// `value` has zeros above its type's bytes. `lane` and `width` are for shuffles.
__clinic::Bits __clinic_device_warp(__clinic::WarpOp op, unsigned mask, __clinic::Bits value, int lane, int width);
/// Gives the old value. `extra` is the value that Cas compares with, or the AtomicUpdate of Custom.
__clinic::Bits __clinic_device_atomic(volatile void* address, __clinic::Bits operand, __clinic::Bits extra,
                                      __clinic::AtomicOp op, __clinic::AtomicType type, __clinic::Scope scope);
/// Says that the next atomic's result is thrown away, so the thread learns nothing from it.
void __clinic_discard_next_atomic();
long long __clinic_device_clock();
void __clinic_device_sleep(unsigned nanoseconds);
[[noreturn]] void __clinic_device_trap();
/// 0 global, 1 shared, 2 constant, 3 local.
int __clinic_device_address_space(const volatile void* address);

/// Ends the run with the outcome `unsupported`.
[[noreturn]] void __clinic_unsupported(const char* feature);
/// A note that CUDA 13 no longer has `name`.
void __clinic_removed(const char* name, const char* replacement);
}
