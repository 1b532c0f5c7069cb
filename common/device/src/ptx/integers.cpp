// PTX's operations on integers and bits.
#include <algorithm>
#include <bit>

#include "clinic_cuda/device/integer_intrinsics.h"
#include "ptx/ptx.hpp"

namespace clinic::device::ptx {
namespace {

/// A chain of additions never gives way to another thread.
thread_local bool carry_flag = false;

Word low_bits(unsigned count) { return count >= 64 ? ~Word{0} : (Word{1} << count) - 1; }

/// `left + right`, or `left - right`, with the carry or borrow in and out that the instruction asks for.
Word sum(const Instruction& instruction, Wide left, Wide right, bool subtracts) {
    using enum Operation;
    const Operation operation = instruction.operation;
    const Wide carried = (operation == addc || operation == subc || operation == madc) && carry_flag ? 1 : 0;
    const auto total = [&](Wide a, Wide b) { return subtracts ? a - b - carried : a + b + carried; };
    if (instruction.has(kCarry)) {
        const Word mask = low_bits(bits_of(instruction.type));
        carry_flag = total(left & mask, right & mask) >> bits_of(instruction.type) != 0;
    }
    const Wide exact = total(left, right);
    return static_cast<Word>(instruction.has(kSaturate)
                                 ? std::clamp(exact, lowest_of(instruction.type), highest_of(instruction.type))
                                 : exact);
}

Wide product(const Instruction& instruction, Word a, Word b) {
    const bool is_short = instruction.operation == Operation::mul24 || instruction.operation == Operation::mad24;
    const unsigned bits = is_short ? 24 : bits_of(instruction.type);
    const bool has_sign = is_signed(instruction.type);
    const auto whole = static_cast<Wide>(static_cast<unsigned __int128>(integer_in(a, bits, has_sign)) *
                                         static_cast<unsigned __int128>(integer_in(b, bits, has_sign)));
    return instruction.has(kHigh) ? whole >> (is_short ? 16 : bits) : whole;
}

Word extracted(Word word, Type type, unsigned position, unsigned length) {
    if (length == 0) return 0;
    const Wide shifted = integer_in(word, type) >> std::min(position, 64U);
    return static_cast<Word>(integer_in(static_cast<Word>(shifted), std::min(length, 64U), is_signed(type)));
}

/// The highest bit of a selector asks for the byte's sign in all of its bits.
Word permuted(Word a, Word b, Word selectors) {
    Word result = __byte_perm(a, b, selectors);
    for (unsigned byte = 0; byte < 4; ++byte) {
        if ((selectors >> 4 * byte & 8) == 0) continue;
        const Word mask = Word{0xff} << 8 * byte;
        result = (result >> 8 * byte & 0x80) != 0 ? result | mask : result & ~mask;
    }
    return result;
}

Word looked_up(Word a, Word b, Word c, Word table) {
    Word result = 0;
    for (unsigned row = 0; row < 8; ++row) {
        if ((table >> row & 1) != 0) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    }
    return result;
}

Word dot(const Instruction& instruction, Word a, Word b, Word total) {
    const unsigned bits = instruction.operation == Operation::dp4a ? 8 : 16;
    if (instruction.has(kHigh)) b >>= 16;
    for (unsigned lane = 0; lane < 32 / bits; ++lane) {
        total += static_cast<Word>(integer_in(a >> lane * bits, bits, is_signed(instruction.type)) *
                                   integer_in(b >> lane * 8, 8, is_signed(instruction.source)));
    }
    return total;
}

Word converted(const Instruction& instruction, const Operands& operands) {
    const auto one = [&](Word word) {
        const Wide value = integer_in(word, instruction.source);
        return static_cast<Word>(instruction.has(kSaturate)
                                     ? std::clamp(value, lowest_of(instruction.type), highest_of(instruction.type))
                                     : integer_in(static_cast<Word>(value), instruction.type));
    };
    if (!instruction.has(kPack)) return one(operands[0]);
    const unsigned bits = bits_of(instruction.type);
    return (operands[2] << bits | (one(operands[0]) & low_bits(bits))) << bits | (one(operands[1]) & low_bits(bits));
}

Word compute_on_bits(const Instruction& instruction, const Operands& operands) {
    using enum Operation;
    const auto [a, b, c, d] = operands;
    const unsigned bits = bits_of(instruction.type);
    const Wide x = integer_in(a, instruction.source);
    const Word plain = a & low_bits(bits);
    const auto count = [&](Word given) {
        return instruction.has(kClamp) ? std::min(static_cast<unsigned>(given), 32U)
                                       : static_cast<unsigned>(given % 32);
    };
    const Word addend = instruction.has(kAccumulate) ? c : 0;
    switch (instruction.operation) {
        case cnot: return plain == 0 ? 1 : 0;
        case shl: return static_cast<unsigned>(b) < bits ? a << static_cast<unsigned>(b) : 0;
        case shr: return static_cast<Word>(x >> std::min(static_cast<unsigned>(b), 64U));
        case shf: return instruction.has(kLeft) ? __funnelshift_lc(a, b, count(c)) : __funnelshift_rc(a, b, count(c));
        case popc: return std::popcount(plain);
        case clz: return bits - std::bit_width(plain);
        case brev: return __brevll(plain) >> (64 - bits);
        case bfind: {
            const Word width = std::bit_width(static_cast<Word>(x < 0 ? ~x : x));
            return width != 0 && instruction.has(kShiftAmount) ? bits - width : width - 1;
        }
        case bfe: return extracted(a, instruction.type, b & 0xff, c & 0xff);
        case bfi: return (c & 0xff) < bits ? b ^ ((a ^ b >> (c & 0xff)) & low_bits(d & 0xff)) << (c & 0xff) : b;
        case bmsk: return low_bits(count(b)) << count(a);
        case prmt: return permuted(a, b, c);
        case lop3: return looked_up(a, b, c, d);
        case vshl: return static_cast<Word>(x << count(b)) + addend;
        case vshr: return static_cast<Word>(x >> count(b)) + addend;
        case vabsdiff4:
            if (instruction.has(kAccumulate)) return c + (is_signed(instruction.source) ? __vsads4 : __vsadu4)(a, b);
            return (is_signed(instruction.source) ? __vabsdiffs4 : __vabsdiffu4)(a, b);
        default: refuse_types();
    }
}

}  // namespace

Word compute_on_integers(const Instruction& instruction, const Operands& operands) {
    using enum Operation;
    const auto [a, b, c, d] = operands;
    const Wide x = integer_in(a, instruction.type);
    const Wide y = integer_in(b, instruction.type);
    const Wide floor = instruction.has(kRelu) ? 0 : lowest_of(instruction.type);
    switch (instruction.operation) {
        case add:
        case addc: return sum(instruction, x, y, false);
        case sub:
        case subc: return sum(instruction, x, y, true);
        case mul:
        case mul24: return static_cast<Word>(product(instruction, a, b));
        case mad:
        case madc:
        case mad24:
            return sum(instruction, product(instruction, a, b),
                       instruction.has(kWide) ? c : integer_in(c, instruction.type), false);
        case div: return y != 0 ? static_cast<Word>(x / y) : ~Word{0};
        case rem: return y != 0 ? static_cast<Word>(x % y) : ~Word{0};
        case min: return static_cast<Word>(std::max(std::min(x, y), floor));
        case max: return static_cast<Word>(std::max({x, y, floor}));
        case abs: return static_cast<Word>(x < 0 ? -x : x);
        case neg: return -a;
        case sad: return c + static_cast<Word>(x < y ? y - x : x - y);
        case dp4a:
        case dp2a: return dot(instruction, a, b, c);
        case cvt: return converted(instruction, operands);
        case setp: return (instruction.relations & (x < y ? kLess : x == y ? kEqual : kGreater)) != 0 ? 1 : 0;
        default: return compute_on_bits(instruction, operands);
    }
}

}  // namespace clinic::device::ptx
