// cuRAND in device code.
#pragma once

#include <math.h>

#include "clinic_cuda/libraries/random.h"
#include "curand.h"

namespace __clinic {

struct RandomState {
    unsigned long long key, position;
};

CLINIC_INLINE unsigned long long draw(RandomState* state) {
    return __clinic_math_random_bits(state->key, state->position++);
}

}  // namespace __clinic

using curandStateXORWOW_t = struct curandStateXORWOW : __clinic::RandomState {};
using curandStateMRG32k3a_t = struct curandStateMRG32k3a : __clinic::RandomState {};
using curandStatePhilox4_32_10_t = struct curandStatePhilox4_32_10 : __clinic::RandomState {};
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;

CLINIC_INLINE void curand_init(unsigned long long seed, unsigned long long sequence, unsigned long long offset,
                               __clinic::RandomState* state) {
    state->key = __clinic_math_random_key(seed, sequence);
    state->position = offset;
}

CLINIC_INLINE void skipahead(unsigned long long count, __clinic::RandomState* state) { state->position += count; }

CLINIC_INLINE void skipahead_sequence(unsigned long long count, __clinic::RandomState* state) {
    state->key += __clinic_math_random_key(0, count) - __clinic_math_random_key(0, 0);
}

#define CLINIC_DRAW(T, name, suffix, result, ...)                                                                \
    CLINIC_INLINE T name##suffix(__VA_ARGS__) { return static_cast<T>(result); }                                 \
    CLINIC_INLINE T##2 name##2##suffix(__VA_ARGS__) { return {static_cast<T>(result), static_cast<T>(result)}; } \
    CLINIC_INLINE T##4 name##4##suffix(__VA_ARGS__) {                                                            \
        return {static_cast<T>(result), static_cast<T>(result), static_cast<T>(result), static_cast<T>(result)}; \
    }
#define CLINIC_REAL_DRAWS(T, suffix)                                                                                 \
    CLINIC_DRAW(T, curand_uniform, suffix, __clinic_math_uniform_##T(__clinic::draw(state)),                         \
                __clinic::RandomState* state)                                                                        \
    CLINIC_DRAW(T, curand_normal, suffix, __clinic_math_normal(__clinic::draw(state)), __clinic::RandomState* state) \
    CLINIC_DRAW(T, curand_log_normal, suffix, exp(mean + deviation * __clinic_math_normal(__clinic::draw(state))),   \
                __clinic::RandomState* state, T mean, T deviation)
CLINIC_REAL_DRAWS(float, )
CLINIC_REAL_DRAWS(double, _double)
CLINIC_DRAW(uint, curand, , __clinic::draw(state), __clinic::RandomState* state)
CLINIC_DRAW(uint, curand_poisson, , __clinic_math_poisson(__clinic::draw(state), mean), __clinic::RandomState* state,
            double mean)
#undef CLINIC_DRAW
#undef CLINIC_REAL_DRAWS
