#pragma once

#include <cstdint>
#include <vector>

namespace clinic::checks {

/// One bit for each byte of some memory. Ranges are [begin, end).
class BitSet {
public:
    /// Makes it `size` bits long, all of them `value`.
    void reset(std::size_t size, bool value);
    /// Sets or clears a range.
    void assign(std::size_t begin, std::size_t end, bool value);
    /// The first position in the range that holds `value`, or `end`.
    std::size_t find(std::size_t begin, std::size_t end, bool value) const;

    /// The number of bits.
    std::size_t size() const { return size_; }
    /// The number of set bits.
    std::size_t count() const { return count_; }
    /// Whether a bit of the range is set.
    bool any(std::size_t begin, std::size_t end) const { return count_ != 0 && find(begin, end, true) != end; }

    /// Calls `visit(begin, end)` for each run of set bits in the range.
    template <class Visit>
    void for_each_run(std::size_t begin, std::size_t end, Visit visit) const {
        while (count_ != 0 && (begin = find(begin, end, true)) != end) {
            const std::size_t stop = find(begin, end, false);
            visit(begin, stop);
            begin = stop;
        }
    }

    // For the access path: `at` is a multiple of `Size`, so the bits lie in one word.
    /// The bits of one access, as a number.
    template <std::size_t Size>
    std::uint64_t bits_at(std::size_t at) const {
        return words_[at / 64] >> at % 64 & ((std::uint64_t{1} << Size) - 1);
    }
    /// Clears the bits of one access, which must all be set.
    template <std::size_t Size>
    void clear_all_set_at(std::size_t at) {
        words_[at / 64] ^= ((std::uint64_t{1} << Size) - 1) << at % 64;
        count_ -= Size;
    }

private:
    std::size_t count_ = 0;
    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

}  // namespace clinic::checks
