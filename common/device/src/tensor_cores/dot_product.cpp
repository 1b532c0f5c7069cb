// A tensor core does not add one product after another. It lines up a group of exact products and the addend at the
// largest of their exponents, cuts off what lies more than 25 bits below it, adds them exactly, and rounds once.
#include "tensor_cores/dot_product.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "clinic_cuda/base/rounding.h"

namespace clinic::device {
namespace {

using __clinic::Bits;
using __clinic::ProductForm;

constexpr int kAlignedBits = 25;
constexpr int kLowestAlignment = -133;
constexpr int kZerosExponent = -1000;
constexpr Bits kFloatNan = 0x7fff'ffff;

double element_value(Element element, Bits bits) {
    using __clinic::Tiny;
    switch (element) {
        case Element::F16: return __clinic_math_widen(bits, __clinic::Narrow::Half);
        case Element::Bf16: return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
        case Element::Tf32: return std::bit_cast<float>(static_cast<std::uint32_t>(bits & 0xffff'e000));
        case Element::F32: return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
        case Element::F64: return std::bit_cast<double>(bits);
        case Element::S8: return static_cast<std::int8_t>(bits);
        case Element::U8: return static_cast<std::uint8_t>(bits);
        case Element::S32: return static_cast<std::int32_t>(bits);
        default: return __clinic_math_widen_tiny(bits, element == Element::E4m3 ? Tiny::E4m3 : Tiny::E5m2);
    }
}

int stored_exponent(Element element, double value) {
    const int least = element == Element::F16 || bytes_of(element) == 1 ? -14 : -126;
    const int exponent = static_cast<int>(std::bit_cast<Bits>(value) >> 52 & 0x7ff) - 1023;
    return value == 0 ? kZerosExponent : std::max(exponent, least);
}

double two_to_the(int exponent) { return std::bit_cast<double>(static_cast<Bits>(exponent + 1023) << 52); }

/// Halves are rounded to the nearest, and floats toward zero.
Bits rounded_sum(Element element, double sum) {
    if (element == Element::F16) return __clinic_math_narrow(sum, __clinic::Narrow::Half, __clinic::Rounding::Nearest);
    if (std::isnan(sum)) return kFloatNan;
    if (std::abs(sum) >= 0x1p128) sum *= HUGE_VAL;
    const auto nearest = static_cast<float>(sum);
    return std::bit_cast<std::uint32_t>(nearest) - (std::abs(nearest) > std::abs(sum) ? 1 : 0);
}

double plain_sum(const FactorLine& row, const FactorLine& column, unsigned begin, unsigned end, double sum) {
    for (unsigned index = begin; index < end; ++index) sum += row.values[index] * column.values[index];
    return sum;
}

double aligned_sum(const FactorLine& row, const FactorLine& column, unsigned begin, unsigned end, Element element,
                   double addend) {
    if (!row.is_finite || !column.is_finite || !std::isfinite(addend))
        return plain_sum(row, column, begin, end, addend);
    int largest = std::max(stored_exponent(element, addend), kLowestAlignment);
    for (unsigned index = begin; index < end; ++index)
        largest = std::max(largest, row.exponents[index] + column.exponents[index]);
    const double scale = two_to_the(kAlignedBits - largest);
    auto total = static_cast<std::int64_t>(addend * scale);
    for (unsigned index = begin; index < end; ++index)
        total += static_cast<std::int32_t>(row.values[index] * column.values[index] * scale);
    return static_cast<double>(total) * two_to_the(largest - kAlignedBits);
}

/// An H100 widens 8-bit floats to halves, multiplies the two halves of each register in turn, and adds the addend last.
Bits tiny_sum(const __clinic::Product& product, FactorLine row, FactorLine column, double addend) {
    for (FactorLine* line : {&row, &column}) {
        const FactorLine given = *line;
        for (unsigned index = 0; index < product.k; ++index) {
            const unsigned place = index % 4 / 2 * 16 + index / 4 * 2 + index % 2;
            line->values[place] = given.values[index];
            line->exponents[place] = given.exponents[index];
        }
    }
    double sum = 0;
    for (unsigned begin = 0; begin < product.k; begin += 16)
        sum = element_value(product.d,
                            rounded_sum(product.d, aligned_sum(row, column, begin, begin + 16, product.d, sum)));
    return rounded_sum(product.d, static_cast<float>(sum + addend));
}

}  // namespace

void FactorLine::set(unsigned index, Element element, Bits bits) {
    values[index] = element_value(element, bits);
    exponents[index] = stored_exponent(element, values[index]);
    is_finite = is_finite && std::isfinite(values[index]);
}

Bits dot_product(const __clinic::Product& product, const FactorLine& row, const FactorLine& column, Bits addend) {
    double sum = element_value(product.c, addend);
    if (product.d == Element::F64) {
        for (unsigned index = 0; index < product.k; ++index)
            sum = std::fma(row.values[index], column.values[index], sum);
        return std::bit_cast<Bits>(sum);
    }
    if (product.d == Element::S32) {
        const auto whole = static_cast<std::int64_t>(plain_sum(row, column, 0, product.k, sum));
        const bool saturates =
            product.form == ProductForm::SaturatingWmma || product.form == ProductForm::SaturatingPtx;
        return static_cast<std::uint32_t>(saturates ? std::clamp<std::int64_t>(whole, INT32_MIN, INT32_MAX) : whole);
    }
    if (bytes_of(product.a) == 1) return tiny_sum(product, row, column, sum);
    // WMMA makes a product of tf32 from two of half the depth.
    const bool is_split = product.a == Element::Tf32 && product.form <= ProductForm::SaturatingWmma;
    const unsigned group = is_split ? 4 : std::min<unsigned>(product.k, 16);
    const Element working = product.c == product.d ? product.d : Element::F32;
    Bits bits = 0;
    for (unsigned begin = 0; begin < product.k; begin += group) {
        bits = rounded_sum(working, aligned_sum(row, column, begin, begin + group, working, sum));
        // A sum too small for a half loses its sign.
        if (working == Element::F16 && bits == 0x8000) bits = 0;
        sum = element_value(working, bits);
    }
    return working == product.d ? bits : rounded_sum(product.d, sum);
}

}  // namespace clinic::device
