#include "tensor_cores/fragments.hpp"

#include <algorithm>

namespace clinic::device {

FragmentLayout::FragmentLayout(Role role, Element element, unsigned m, unsigned n, unsigned k)
    : rows_(role == Role::B ? k : m),
      columns_(role == Role::A ? k : n),
      is_transposed_(role == Role::B),
      is_b_(role == Role::B),
      run_(role == Role::Sum ? 2 : std::max(4 / bytes_of(element), 1U)) {
    // The hardware has no product of 8 rows by 32 columns, so it works out the transpose.
    if (m == 8 && n == 32) {
        is_b_ = role == Role::A;
        is_transposed_ = role != Role::A;
    }
}

MatrixPlace FragmentLayout::place(unsigned lane, unsigned index) const {
    // A matrix is cut into pieces of 8 lines. Four lanes share a line, and each holds one run of it.
    const unsigned length = is_transposed_ ? rows_ : columns_;
    const unsigned pieces_along = length / (4 * run_);
    const unsigned pieces_across = is_b_ || count() == run_ * pieces_along ? 1 : 2;
    const unsigned piece = index % count() / run_;
    const unsigned line =
        lane / 4 + 8 * (piece % pieces_across + piece / (pieces_across * pieces_along) * pieces_across);
    const unsigned along = (piece / pieces_across % pieces_along * 4 + lane % 4) * run_ + index % run_;
    return is_transposed_ ? MatrixPlace{along, line} : MatrixPlace{line, along};
}

}  // namespace clinic::device
