// Asynchronous copies from global to shared memory, as plain functions.
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef __CUDACC__

CLINIC_DEVICE_INLINE void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
    __clinic_device_copy_async(to, from, bytes, bytes - zeros);
}
CLINIC_DEVICE_INLINE void __pipeline_commit() { __clinic_device_commit_copies(); }
CLINIC_DEVICE_INLINE void __pipeline_wait_prior(size_t groups_left) { __clinic_device_await_copies(groups_left); }
CLINIC_DEVICE_INLINE void __pipeline_arrive_on(__mbarrier_t* barrier) { __clinic_device_phase_add_copies(barrier, 0); }

#endif
