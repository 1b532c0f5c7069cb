// Everything that half and bfloat16 have in common. Each includes this file after naming its types:
// CLINIC_ONE is the number, CLINIC_TWO a pair of them, and CLINIC_NAMED puts the format's name into a function's.
#include <cmath>

#include "clinic_cuda/numbers/narrow_float_support.h"

#include "clinic_cuda/numbers/narrow_float_types.inc"

#include "clinic_cuda/numbers/narrow_float_arithmetic.inc"

#ifdef __CUDACC__
#include "clinic_cuda/device/warp.h"

CLINIC_SHUFFLES(CLINIC_ONE)
CLINIC_SHUFFLES(CLINIC_TWO)

CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE CLINIC_ONE atomicAdd(CLINIC_ONE* address, CLINIC_ONE value) {
    return __clinic::add_atomically(address, value);
}
CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE CLINIC_TWO atomicAdd(CLINIC_TWO* address, CLINIC_TWO value) {
    return __clinic::add_atomically(address, value);
}
#endif

#undef CLINIC_ONE
#undef CLINIC_TWO
#undef CLINIC_ONE_RAW
#undef CLINIC_TWO_RAW
#undef CLINIC_FORMAT
#undef CLINIC_NAMED
#undef CLINIC_NAMED_TWICE
#undef CLINIC_PLURAL_TO_TWO
