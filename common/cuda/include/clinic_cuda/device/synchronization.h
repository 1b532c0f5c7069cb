// Barriers, fences, and the other device functions that are one call to the runtime.
#pragma once

#include "clinic_cuda/base/entry_points.h"

// __syncthreads itself is built into Clang.
CLINIC_DEVICE_INLINE int __syncthreads_count(int predicate) {
    __clinic_device_cast_vote(predicate);
    __clinic_device_barrier();
    return __clinic_device_count_votes();
}
CLINIC_DEVICE_INLINE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
CLINIC_DEVICE_INLINE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

CLINIC_DEVICE_INLINE void __threadfence_block() { __clinic_device_fence(__clinic::Scope::Block); }
CLINIC_DEVICE_INLINE void __threadfence() { __clinic_device_fence(__clinic::Scope::Device); }
CLINIC_DEVICE_INLINE void __threadfence_system() { __clinic_device_fence(__clinic::Scope::System); }

// A launch here never starts before the one ahead of it has ended.
CLINIC_DEVICE_INLINE void cudaGridDependencySynchronize() {}
CLINIC_DEVICE_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}

CLINIC_DEVICE_INLINE long long clock64() { return __clinic_device_clock(); }
CLINIC_DEVICE_INLINE void __nanosleep(unsigned nanoseconds) { __clinic_device_sleep(nanoseconds); }
[[noreturn]] CLINIC_DEVICE_INLINE void __trap() { __clinic_device_trap(); }
[[noreturn]] CLINIC_DEVICE_INLINE void __brkpt() { __clinic_device_trap(); }

// A pointer is the same number in every address space here. Programs cut that of shared memory to 32 bits.
#define CLINIC_CONVERSIONS(space, widen)                                                                   \
    CLINIC_DEVICE_INLINE size_t __cvta_generic_to_##space(const void* pointer) { return (size_t)pointer; } \
    CLINIC_DEVICE_INLINE void* __cvta_##space##_to_generic(size_t address) { return widen(address); }
CLINIC_CONVERSIONS(global, (void*))
CLINIC_CONVERSIONS(shared, __clinic_device_shared_at)
CLINIC_CONVERSIONS(constant, (void*))
CLINIC_CONVERSIONS(local, (void*))
#undef CLINIC_CONVERSIONS

CLINIC_DEVICE_INLINE unsigned __isGlobal(const void* address) { return __clinic_device_address_space(address) == 0; }
CLINIC_DEVICE_INLINE unsigned __isShared(const void* address) { return __clinic_device_address_space(address) == 1; }
CLINIC_DEVICE_INLINE unsigned __isConstant(const void* address) { return __clinic_device_address_space(address) == 2; }
CLINIC_DEVICE_INLINE unsigned __isLocal(const void* address) { return __clinic_device_address_space(address) == 3; }
