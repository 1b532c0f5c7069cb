// One element of a product, with the bits that an H100's tensor cores give it.
#pragma once

#include <array>

#include "tensor_cores/fragments.hpp"

namespace clinic::device {

/// A row of A or a column of B.
struct FactorLine {
    std::array<double, kLongestSide> values;
    /// As stored, so the same for all denormal numbers. Very low for zero.
    std::array<int, kLongestSide> exponents;
    bool is_finite = true;

    void set(unsigned index, Element element, __clinic::Bits bits);
};

/// The sum of `addend` and the products of the first `product.k` elements.
__clinic::Bits dot_product(const __clinic::Product& product, const FactorLine& row, const FactorLine& column,
                           __clinic::Bits addend);

}  // namespace clinic::device
