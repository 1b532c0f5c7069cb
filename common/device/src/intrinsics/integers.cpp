// The integer and SIMD intrinsics.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "clinic_cuda/device/integer_intrinsics.h"

namespace {

/// A 32-bit word seen as several narrower numbers.
struct PackedWord {
    unsigned bits;
    bool is_signed;

    unsigned count() const { return 32 / bits; }
    std::int64_t values() const { return std::int64_t{1} << bits; }
    std::int64_t lowest() const { return is_signed ? -values() / 2 : 0; }
    std::int64_t wrap(std::int64_t value) const { return ((value - lowest()) & (values() - 1)) + lowest(); }
    std::int64_t saturate(std::int64_t value) const { return std::clamp(value, lowest(), lowest() + values() - 1); }
    std::int64_t at(unsigned word, unsigned lane) const { return wrap(word >> (lane * bits)); }

    template <class Compute>
    unsigned map(Compute compute, unsigned a, unsigned b = 0, unsigned c = 0) const {
        unsigned word = 0;
        for (unsigned lane = 0; lane < count(); ++lane) {
            const std::int64_t result = compute(*this, at(a, lane), at(b, lane), at(c, lane));
            word |= static_cast<unsigned>(result & (values() - 1)) << (lane * bits);
        }
        return word;
    }

    unsigned total_distance(unsigned a, unsigned b) const {
        unsigned sum = 0;
        for (unsigned lane = 0; lane < count(); ++lane) sum += std::abs(at(a, lane) - at(b, lane));
        return sum;
    }

    /// Multiplies the lanes of `a` by as many bytes of `b`.
    unsigned dot(unsigned a, unsigned b, unsigned sum) const {
        for (unsigned lane = 0; lane < count(); ++lane) sum += at(a, lane) * PackedWord{8, is_signed}.at(b, lane);
        return sum;
    }
};

std::int64_t not_negative(std::int64_t value) { return std::max<std::int64_t>(value, 0); }

std::uint64_t joined(unsigned low, unsigned high) { return std::uint64_t{high} << 32 | low; }

}  // namespace

int __popc(unsigned value) noexcept { return std::popcount(value); }
int __popcll(unsigned long long value) noexcept { return std::popcount(value); }
int __clz(int value) noexcept { return std::countl_zero(static_cast<unsigned>(value)); }
int __clzll(long long value) noexcept { return std::countl_zero(static_cast<std::uint64_t>(value)); }
int __ffs(int value) noexcept { return __builtin_ffs(value); }
int __ffsll(long long value) noexcept { return __builtin_ffsll(value); }

unsigned __brev(unsigned value) noexcept {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < 32; ++bit) reversed |= (value >> bit & 1) << (31 - bit);
    return reversed;
}

unsigned long long __brevll(unsigned long long value) noexcept { return joined(__brev(value >> 32), __brev(value)); }

unsigned __fns(unsigned mask, unsigned base, int offset) noexcept {
    constexpr unsigned kNotFound = ~0U;
    if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : kNotFound;
    const int step = offset > 0 ? 1 : -1;
    for (unsigned bit = base; bit < 32; bit += step) {
        if ((mask >> bit & 1) != 0) offset -= step;
        if (offset == 0) return bit;
    }
    return kNotFound;
}

unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) noexcept {
    unsigned result = 0;
    for (unsigned byte = 0; byte < 4; ++byte) {
        const unsigned source = selector >> (4 * byte) & 7;
        result |= (joined(low, high) >> (8 * source) & 0xff) << (8 * byte);
    }
    return result;
}

unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) noexcept {
    return joined(low, high) << std::min(shift, 32U) >> 32;
}
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) noexcept {
    return joined(low, high) >> std::min(shift, 32U);
}
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) noexcept {
    return __funnelshift_lc(low, high, shift % 32);
}
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) noexcept {
    return __funnelshift_rc(low, high, shift % 32);
}

int __mul24(int a, int b) noexcept {
    return static_cast<int>(PackedWord{24, true}.wrap(a) * PackedWord{24, true}.wrap(b));
}
unsigned __umul24(unsigned a, unsigned b) noexcept { return (a & 0xff'ffff) * (b & 0xff'ffff); }
int __mulhi(int a, int b) noexcept { return static_cast<int>(std::int64_t{a} * b >> 32); }
unsigned __umulhi(unsigned a, unsigned b) noexcept { return std::uint64_t{a} * b >> 32; }
long long __mul64hi(long long a, long long b) noexcept { return static_cast<long long>(__int128_t{a} * b >> 64); }
unsigned long long __umul64hi(unsigned long long a, unsigned long long b) noexcept { return __uint128_t{a} * b >> 64; }

unsigned __sad(int a, int b, unsigned sum) noexcept { return sum + PackedWord{32, true}.total_distance(a, b); }
unsigned __usad(unsigned a, unsigned b, unsigned sum) noexcept {
    return sum + PackedWord{32, false}.total_distance(a, b);
}
int __hadd(int a, int b) noexcept { return static_cast<int>((std::int64_t{a} + b) >> 1); }
int __rhadd(int a, int b) noexcept { return static_cast<int>((std::int64_t{a} + b + 1) >> 1); }
unsigned __uhadd(unsigned a, unsigned b) noexcept { return (std::uint64_t{a} + b) >> 1; }
unsigned __urhadd(unsigned a, unsigned b) noexcept { return (std::uint64_t{a} + b + 1) >> 1; }

#define CLINIC_DOTS(T, is_signed)                                                                              \
    T __dp4a(T a, T b, T sum) noexcept { return static_cast<T>(PackedWord{8, is_signed}.dot(a, b, sum)); }     \
    T __dp2a_lo(T a, T b, T sum) noexcept { return static_cast<T>(PackedWord{16, is_signed}.dot(a, b, sum)); } \
    T __dp2a_hi(T a, T b, T sum) noexcept { return __dp2a_lo(a, b >> 16, sum); }
CLINIC_DOTS(int, true)
CLINIC_DOTS(unsigned, false)

unsigned __vsads2(unsigned a, unsigned b) noexcept { return PackedWord{16, true}.total_distance(a, b); }
unsigned __vsadu2(unsigned a, unsigned b) noexcept { return PackedWord{16, false}.total_distance(a, b); }
unsigned __vsads4(unsigned a, unsigned b) noexcept { return PackedWord{8, true}.total_distance(a, b); }
unsigned __vsadu4(unsigned a, unsigned b) noexcept { return PackedWord{8, false}.total_distance(a, b); }

#define CLINIC_LANEWISE(T, name, parameters, bits, is_signed, lane, ...)                                            \
    T name parameters noexcept {                                                                                    \
        const auto compute = []([[maybe_unused]] PackedWord lanes, std::int64_t a, [[maybe_unused]] std::int64_t b, \
                                [[maybe_unused]] std::int64_t c) -> std::int64_t { return lane; };                  \
        return static_cast<T>(PackedWord{bits, is_signed}.map(compute, __VA_ARGS__));                               \
    }
#define CLINIC_BOTH_WIDTHS(name, parameters, ...)                        \
    CLINIC_LANEWISE(unsigned, __v##name##2, parameters, 16, __VA_ARGS__) \
    CLINIC_LANEWISE(unsigned, __v##name##4, parameters, 8, __VA_ARGS__)
#define CLINIC_SIMD_UNARY(name, ...) CLINIC_BOTH_WIDTHS(name, (unsigned x), __VA_ARGS__, x)
#define CLINIC_SIMD_BINARY(name, ...) CLINIC_BOTH_WIDTHS(name, (unsigned x, unsigned y), __VA_ARGS__, x, y)
#define CLINIC_SIMD_EXTREME_OF_2(name, T, ...) CLINIC_LANEWISE(T, __vi##name, (T x, T y), __VA_ARGS__, x, y)
#define CLINIC_SIMD_EXTREME_OF_3(name, T, ...) CLINIC_LANEWISE(T, __vi##name, (T x, T y, T z), __VA_ARGS__, x, y, z)
#include "clinic_cuda/device/simd.def"
