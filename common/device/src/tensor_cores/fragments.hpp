// Which lane holds which element of a matrix. PTX documents this for mma.sync. For WMMA it is what an H100 does, and
// some programs rely on it.
#pragma once

#include <cstddef>

#include "clinic_cuda/base/tensor_cores.h"

namespace clinic::device {

using __clinic::Element;
using __clinic::Role;

/// No lane holds more elements of one matrix, and no matrix has a longer side.
inline constexpr unsigned kLargestFragment = 16;
inline constexpr unsigned kLongestSide = 32;

constexpr unsigned bytes_of(Element element) {
    switch (element) {
        case Element::F64: return 8;
        case Element::Tf32:
        case Element::F32:
        case Element::S32: return 4;
        case Element::F16:
        case Element::Bf16: return 2;
        default: return 1;
    }
}

struct MatrixPlace {
    unsigned row = 0;
    unsigned column = 0;
};

class FragmentLayout {
public:
    FragmentLayout(Role role, Element element, unsigned m, unsigned n, unsigned k);

    unsigned rows() const { return rows_; }
    unsigned columns() const { return columns_; }
    /// Of different elements in each lane.
    unsigned count() const { return rows_ * columns_ / 32; }
    MatrixPlace place(unsigned lane, unsigned index) const;

private:
    unsigned rows_;
    unsigned columns_;
    bool is_transposed_;
    bool is_b_;
    unsigned run_;  ///< How many neighbouring elements a lane holds.
};

}  // namespace clinic::device
