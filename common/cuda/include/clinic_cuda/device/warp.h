// Shuffles, votes, matches and reductions among the lanes of a warp.
#pragma once

#include "clinic_cuda/base/bits.h"
#include "clinic_cuda/base/linkage.h"

namespace __clinic {

template <class T>
CLINIC_DEVICE_INLINE T shuffle(WarpOp op, unsigned mask, T value, int lane, int width) {
    return from_bits<T>(__clinic_device_warp(op, mask, to_bits(value), lane, width));
}

CLINIC_DEVICE_INLINE unsigned across_warp(WarpOp op, unsigned mask, Bits value) {
    return static_cast<unsigned>(__clinic_device_warp(op, mask, value, 0, 32));
}

}  // namespace __clinic

CLINIC_DEVICE_INLINE void __syncwarp(unsigned mask = 0xffffffffU) {
    __clinic::across_warp(__clinic::WarpOp::Sync, mask, 0);
}
CLINIC_DEVICE_INLINE unsigned __activemask() { return __clinic::across_warp(__clinic::WarpOp::ActiveMask, 0, 0); }

#define CLINIC_VOTE(Result, name, op)                                                                  \
    CLINIC_DEVICE_INLINE Result name(unsigned mask, int predicate) {                                   \
        return static_cast<Result>(__clinic::across_warp(__clinic::WarpOp::op, mask, predicate != 0)); \
    }
CLINIC_VOTE(unsigned, __ballot_sync, Ballot)
CLINIC_VOTE(int, __all_sync, All)
CLINIC_VOTE(int, __any_sync, Any)
CLINIC_VOTE(int, __uni_sync, Uniform)
#undef CLINIC_VOTE

#define CLINIC_SHUFFLE(name, op, T, Lane)                                                               \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE T name(unsigned mask, T value, Lane lane, int width = 32) { \
        return __clinic::shuffle(__clinic::WarpOp::op, mask, value, static_cast<int>(lane), width);     \
    }
#define CLINIC_SHUFFLES(T)                                     \
    CLINIC_SHUFFLE(__shfl_sync, ShuffleIndex, T, int)          \
    CLINIC_SHUFFLE(__shfl_up_sync, ShuffleUp, T, unsigned)     \
    CLINIC_SHUFFLE(__shfl_down_sync, ShuffleDown, T, unsigned) \
    CLINIC_SHUFFLE(__shfl_xor_sync, ShuffleXor, T, int)

#define CLINIC_SHUFFLES_AND_MATCHES(T)                                                                            \
    CLINIC_SHUFFLES(T)                                                                                            \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE unsigned __match_any_sync(unsigned mask, T value) {                   \
        return __clinic::across_warp(__clinic::WarpOp::MatchAny, mask, __clinic::to_bits(value));                 \
    }                                                                                                             \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE unsigned __match_all_sync(unsigned mask, T value, int* all_equal) {   \
        const unsigned lanes = __clinic::across_warp(__clinic::WarpOp::MatchAll, mask, __clinic::to_bits(value)); \
        *all_equal = lanes != 0;                                                                                  \
        return lanes;                                                                                             \
    }
CLINIC_SHUFFLES_AND_MATCHES(int)
CLINIC_SHUFFLES_AND_MATCHES(unsigned)
CLINIC_SHUFFLES_AND_MATCHES(long)
CLINIC_SHUFFLES_AND_MATCHES(unsigned long)
CLINIC_SHUFFLES_AND_MATCHES(long long)
CLINIC_SHUFFLES_AND_MATCHES(unsigned long long)
CLINIC_SHUFFLES_AND_MATCHES(float)
CLINIC_SHUFFLES_AND_MATCHES(double)
#undef CLINIC_SHUFFLES_AND_MATCHES

#define CLINIC_REDUCE(name, T, op)                                                                              \
    CLINIC_DEVICE_INLINE T name(unsigned mask, T value) {                                                       \
        return static_cast<T>(__clinic::across_warp(__clinic::WarpOp::op, mask, static_cast<unsigned>(value))); \
    }
CLINIC_REDUCE(__reduce_add_sync, int, ReduceAdd)
CLINIC_REDUCE(__reduce_add_sync, unsigned, ReduceAdd)
CLINIC_REDUCE(__reduce_min_sync, int, ReduceMinSigned)
CLINIC_REDUCE(__reduce_min_sync, unsigned, ReduceMinUnsigned)
CLINIC_REDUCE(__reduce_max_sync, int, ReduceMaxSigned)
CLINIC_REDUCE(__reduce_max_sync, unsigned, ReduceMaxUnsigned)
CLINIC_REDUCE(__reduce_and_sync, unsigned, ReduceAnd)
CLINIC_REDUCE(__reduce_or_sync, unsigned, ReduceOr)
CLINIC_REDUCE(__reduce_xor_sync, unsigned, ReduceXor)
#undef CLINIC_REDUCE
