// The arithmetic of inline PTX.
#pragma once

#include <array>

#include "clinic/compiler/ptx.hpp"

namespace clinic::device::ptx {

using namespace abi::ptx;
using Word = std::uint64_t;
using Operands = std::array<Word, 4>;
using Wide = __int128;

/// The number that the low bits of a word stand for.
inline Wide integer_in(Word word, unsigned bits, bool is_signed) {
    const unsigned spare = 64 - bits;
    return is_signed ? Wide{static_cast<std::int64_t>(word << spare) >> spare} : Wide{word << spare >> spare};
}

inline Wide integer_in(Word word, Type type) { return integer_in(word, bits_of(type), is_signed(type)); }
inline Wide lowest_of(Type type) { return is_signed(type) ? -(Wide{1} << (bits_of(type) - 1)) : 0; }
inline Wide highest_of(Type type) { return lowest_of(type) + (Wide{1} << bits_of(type)) - 1; }

Word compute_on_integers(const Instruction& instruction, const Operands& operands);
/// At least one of the instruction's types is a floating-point one.
Word compute_on_reals(const Instruction& instruction, const Operands& operands);
[[noreturn]] void refuse_types();

}  // namespace clinic::device::ptx
