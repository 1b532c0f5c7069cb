// PTX's operations on floating-point numbers. Each is done in doubles, in a way that rounds only once.
#include <algorithm>
#include <bit>
#include <cmath>

#include "clinic_cuda/device/float_intrinsics.h"
#include "ptx/ptx.hpp"

namespace clinic::device::ptx {
namespace {

/// The form of an intrinsic that rounds as the instruction says.
#define CLINIC_AS_ROUNDED(name)                             \
    std::array{__##name##_rn, __##name##_rz, __##name##_ru, \
               __##name##_rd}[static_cast<std::size_t>(instruction.rounding) % 4]

__clinic::Narrow narrow_format(Type type) {
    return type == Type::F16 ? __clinic::Narrow::Half : __clinic::Narrow::Bfloat16;
}
__clinic::Tiny tiny_format(Type type) { return type == Type::E4m3 ? __clinic::Tiny::E4m3 : __clinic::Tiny::E5m2; }
__clinic::Rounding mode_of(const Instruction& instruction) {
    return static_cast<__clinic::Rounding>(instruction.rounding);
}

double flushed(const Instruction& instruction, double value, Type type) {
    const double smallest = type == Type::F16 ? 0x1p-14 : 0x1p-126;
    const bool is_flushed = instruction.has(kFlushToZero) && type != Type::F64 && std::abs(value) < smallest;
    return is_flushed ? std::copysign(0.0, value) : value;
}

double real_in(const Instruction& instruction, Word word) {
    const Type type = instruction.source;
    const unsigned bits = bits_of(type);
    return flushed(instruction,
                   bits == 64   ? std::bit_cast<double>(word)
                   : bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                   : bits == 16 ? __clinic_math_widen(word, narrow_format(type))
                                : __clinic_math_widen_tiny(word, tiny_format(type)),
                   type);
}

Word as_tf32(const Instruction& instruction, std::uint32_t bits) {
    constexpr std::uint32_t kDropped = 0x1fff;
    const bool is_even_tie = instruction.rounding == Rounding::Nearest && (bits & (kDropped + 1)) == 0;
    if (instruction.rounding != Rounding::TowardZero && std::isfinite(std::bit_cast<float>(bits)))
        bits += kDropped / 2 + (is_even_tie ? 0 : 1);
    return bits & ~kDropped;
}

Word word_of(const Instruction& instruction, double value) {
    const Type type = instruction.type;
    if (instruction.has(kSaturate)) value = value > 0 ? std::min(value, 1.0) : 0;
    if (instruction.has(kRelu) && value <= 0) value = 0;
    if (bits_of(type) == 64) return std::bit_cast<Word>(value);
    if (bits_of(type) == 8) return __clinic_math_narrow_tiny(value, tiny_format(type), true);
    if (bits_of(type) == 16) {
        const double largest = type == Type::F16 ? 65504 : 0x1.fep127;
        if (instruction.has(kStayFinite)) value = std::clamp(value, -largest, largest);
        return __clinic_math_narrow(flushed(instruction, value, type), narrow_format(type), mode_of(instruction));
    }
    const auto single = static_cast<float>(flushed(instruction, CLINIC_AS_ROUNDED(double2float)(value), type));
    const std::uint32_t bits = std::isnan(single) ? 0x7fff'ffff : std::bit_cast<std::uint32_t>(single);
    return type == Type::Tf32 ? as_tf32(instruction, bits) : bits;
}

Word conversion(const Instruction& instruction, Word word) {
    const Type type = instruction.type;
    if (is_integer(instruction.source)) {
        const auto bits = static_cast<Word>(integer_in(word, instruction.source));
        if (type != Type::F64)
            return word_of(instruction, __clinic_math_odd_integer(bits, is_signed(instruction.source)));
        return word_of(instruction, is_signed(instruction.source)
                                        ? CLINIC_AS_ROUNDED(ll2double)(static_cast<long long>(bits))
                                        : CLINIC_AS_ROUNDED(ull2double)(bits));
    }
    // These two only move bits, and so keep a NaN's.
    if (instruction.source == Type::Bf16 && type == Type::F32 && instruction.modifiers == 0)
        return (word & 0xffff) << 16;
    if (instruction.rounding == Rounding::NearestAway) return as_tf32(instruction, word);
    const double value = real_in(instruction, word);
    if (!is_integer(type)) {
        const std::array wholes{std::rint(value), std::trunc(value), std::ceil(value), std::floor(value)};
        return word_of(instruction,
                       instruction.has(kWhole) ? wholes[static_cast<std::size_t>(instruction.rounding)] : value);
    }
    if (instruction.source == Type::F64 && std::isnan(value)) return Word{1} << (bits_of(type) - 1);
    return __clinic_math_to_integer(value, mode_of(instruction), static_cast<long long>(lowest_of(type)),
                                    static_cast<Word>(highest_of(type)));
}

/// `a * b + c`, such that `word_of` then gives the correctly rounded result.
double fused(const Instruction& instruction, double a, double b, double c) {
    if (instruction.type == Type::F64) return CLINIC_AS_ROUNDED(fma)(a, b, c);
    if (instruction.type != Type::F32) return __clinic_math_odd_fma(a, b, c);
    return CLINIC_AS_ROUNDED(fmaf)(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c));
}

double extreme(const Instruction& instruction, double a, double b) {
    if (std::isnan(a) || std::isnan(b)) return instruction.has(kKeepNan) ? NAN : std::isnan(a) ? b : a;
    const bool is_less = a < b || (a == b && std::signbit(a));
    return is_less == (instruction.operation == Operation::min) ? a : b;
}

double real_result(const Instruction& instruction, double a, double b, double c) {
    using enum Operation;
    switch (instruction.operation) {
        case add: return fused(instruction, a, 1, b);
        case sub: return fused(instruction, b, -1, a);
        // Adding this zero changes nothing, not even the sign of another.
        case mul: return fused(instruction, a, b, instruction.rounding == Rounding::Down ? 0.0 : -0.0);
        case mad:
        case fma: return fused(instruction, a, b, c);
        case div: return CLINIC_AS_ROUNDED(ddiv)(a, b);
        case rcp: return CLINIC_AS_ROUNDED(drcp)(a);
        case sqrt: return CLINIC_AS_ROUNDED(dsqrt)(a);
        case min:
        case max: return extreme(instruction, a, b);
        case abs: return std::abs(a);
        case neg: return -a;
        case rsqrt: return 1 / std::sqrt(a);
        case ex2: return std::exp2(a);
        case lg2: return std::log2(a);
        case sin: return std::sin(a);
        case cos: return std::cos(a);
        case tanh: return std::tanh(a);
        default: refuse_types();
    }
}

#undef CLINIC_AS_ROUNDED

}  // namespace

Word compute_on_reals(const Instruction& instruction, const Operands& operands) {
    if (instruction.operation == Operation::cvt) return conversion(instruction, operands[0]);
    if (instruction.operation == Operation::copysign) {
        const Word sign = Word{1} << (bits_of(instruction.type) - 1);
        return (operands[0] & sign) | (operands[1] & ~sign);
    }
    const double a = real_in(instruction, operands[0]);
    const double b = real_in(instruction, operands[1]);
    if (instruction.operation != Operation::setp)
        return word_of(instruction, real_result(instruction, a, b, real_in(instruction, operands[2])));
    return (instruction.relations & (a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered)) != 0 ? 1 : 0;
}

}  // namespace clinic::device::ptx
