// Each random number is a hash of the seed, the sequence and the position, so no state needs to be stepped.
#include <cmath>
#include <cstdint>
#include <numbers>

#include "clinic_cuda/libraries/random.h"

namespace {

/// The step and the finaliser of SplitMix64.
constexpr std::uint64_t kGoldenStep = 0x9e37'79b9'7f4a'7c15;

std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
    bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
    return bits ^ bits >> 31;
}

}  // namespace

unsigned long long __clinic_math_random_key(unsigned long long seed, unsigned long long sequence) {
    return mixed(seed + kGoldenStep) + sequence * kGoldenStep;
}

unsigned long long __clinic_math_random_bits(unsigned long long key, unsigned long long position) {
    return mixed(mixed(key) + position * kGoldenStep);
}

float __clinic_math_uniform_float(unsigned long long bits) { return static_cast<float>((bits >> 40) + 1) * 0x1p-24F; }

double __clinic_math_uniform_double(unsigned long long bits) { return static_cast<double>((bits >> 11) + 1) * 0x1p-53; }

double __clinic_math_normal(unsigned long long bits) {
    const double radius = std::sqrt(-2 * std::log(__clinic_math_uniform_double(bits)));
    return radius * std::cos(2 * std::numbers::pi * __clinic_math_uniform_double(mixed(bits)));
}
