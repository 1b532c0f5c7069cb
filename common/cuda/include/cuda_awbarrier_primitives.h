// A barrier in shared memory with a separate arrival and wait, as plain functions.
#pragma once

#include <stdint.h>

#include "clinic_cuda/base/asynchronous.h"

#ifdef __CUDACC__

using __mbarrier_t = uint64_t;
using __mbarrier_token_t = uint64_t;

CLINIC_INLINE uint32_t __mbarrier_maximum_count() { return __clinic::BarrierWord::kMostArrivals; }

CLINIC_DEVICE_INLINE void __mbarrier_init(__mbarrier_t* barrier, uint32_t count) {
    *barrier = __clinic::BarrierWord::initial(count);
}
CLINIC_DEVICE_INLINE void __mbarrier_inval(__mbarrier_t* barrier) { *barrier = 0; }

CLINIC_DEVICE_INLINE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
    return __clinic_device_phase_arrive(barrier, 1, 0);
}
CLINIC_DEVICE_INLINE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
    return __clinic_device_phase_arrive(barrier, 1, 1);
}
CLINIC_DEVICE_INLINE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
    return __clinic::BarrierWord::pending(token);
}

CLINIC_DEVICE_INLINE bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool parity) {
    return __clinic_device_phase_test(barrier, parity) != 0;
}
CLINIC_DEVICE_INLINE bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
    return __mbarrier_test_wait_parity(barrier, __clinic::BarrierWord::parity(token));
}
CLINIC_DEVICE_INLINE bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool parity, uint32_t /*nanoseconds*/) {
    return __mbarrier_test_wait_parity(barrier, parity);
}
CLINIC_DEVICE_INLINE bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token,
                                              uint32_t /*nanoseconds*/) {
    return __mbarrier_test_wait(barrier, token);
}

#endif
