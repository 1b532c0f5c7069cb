#include "clinic/checks/bit_set.hpp"

#include <algorithm>
#include <bit>

namespace clinic::checks {

void BitSet::reset(std::size_t size, bool value) {
    words_.assign((size + 63) / 64, value ? ~std::uint64_t{0} : 0);
    size_ = size;
    count_ = value ? size : 0;
}

void BitSet::assign(std::size_t begin, std::size_t end, bool value) {
    if (count_ == (value ? size_ : 0)) return;
    while (begin < end) {
        const std::size_t width = std::min(64 - begin % 64, end - begin);
        std::uint64_t& word = words_[begin / 64];
        const std::uint64_t flips = (value ? ~word : word) & (~std::uint64_t{0} >> (64 - width) << begin % 64);
        const std::size_t flipped = flips == ~std::uint64_t{0} ? 64 : std::popcount(flips);
        word ^= flips;
        count_ = value ? count_ + flipped : count_ - flipped;
        begin += width;
    }
}

std::size_t BitSet::find(std::size_t begin, std::size_t end, bool value) const {
    for (; begin < end; begin += 64 - begin % 64) {
        const std::uint64_t matches = (value ? words_[begin / 64] : ~words_[begin / 64]) >> begin % 64;
        if (matches != 0) return std::min(begin + std::countr_zero(matches), end);
    }
    return end;
}

}  // namespace clinic::checks
