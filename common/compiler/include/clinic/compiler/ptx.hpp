/// @file
/// PTX's arithmetic, as the compiler hands it to the runtime. A value travels in the low bits of 64.
#pragma once

#include <cstdint>

// clang-format off
/// The operations, by their names in PTX.
#define CLINIC_PTX_OPERATIONS(X) \
    X(add) X(addc) X(sub) X(subc) X(mul) X(mad) X(madc) X(mul24) X(mad24) X(fma) X(div) X(rem) X(min) X(max) X(abs) \
    X(neg) X(sad) X(cnot) X(shl) X(shr) X(shf) X(popc) X(clz) X(brev) X(bfind) X(bfe) X(bfi) X(bmsk) X(prmt) X(lop3) \
    X(dp4a) X(dp2a) X(vabsdiff4) X(vshl) X(vshr) X(copysign) X(sqrt) X(rsqrt) X(rcp) X(ex2) X(lg2) X(sin) X(cos) \
    X(tanh) X(cvt) X(setp)
// clang-format on

namespace clinic::abi::ptx {

/// What is computed. `setp` is only its comparison.
enum class Operation : std::uint8_t {
#define CLINIC_PTX_NAME(name) name,
    CLINIC_PTX_OPERATIONS(CLINIC_PTX_NAME)
#undef CLINIC_PTX_NAME
};

/// A type of plain bits counts as unsigned.
enum class Type : std::uint8_t {
    U8,
    U16,
    U32,
    U64,
    S8,
    S16,
    S32,
    S64,
    E4m3,
    E5m2,
    F16,
    Bf16,
    Tf32,
    F32,
    F64,
    Predicate
};

/// Whether it is one of the integer types.
constexpr bool is_integer(Type type) { return type <= Type::S64; }
/// Whether it is one of the signed integer types.
constexpr bool is_signed(Type type) { return type >= Type::S8 && type <= Type::S64; }

/// The width of one value.
constexpr unsigned bits_of(Type type) {
    if (is_integer(type)) return 8U << static_cast<unsigned>(type) % 4;
    if (type == Type::Predicate) return 1;
    return type <= Type::E5m2 ? 8 : type <= Type::Bf16 ? 16 : type <= Type::F32 ? 32 : 64;
}

/// The first four are in the order of `__clinic::Rounding`.
enum class Rounding : std::uint8_t { Nearest, TowardZero, Up, Down, NearestAway };

/// The bits of Instruction::relations. A comparison holds when its operands stand in one of them.
enum Relation : std::uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

/// The bits of Instruction::modifiers.
enum Modifier : std::uint16_t {
    kHigh = 1,               ///< `.hi`
    kWide = 1 << 1,          ///< `.wide`
    kSaturate = 1 << 2,      ///< `.sat`
    kFlushToZero = 1 << 3,   ///< `.ftz`
    kRelu = 1 << 4,          ///< `.relu`
    kKeepNan = 1 << 5,       ///< `.NaN`
    kStayFinite = 1 << 6,    ///< `.satfinite`
    kCarry = 1 << 7,         ///< `.cc`
    kLeft = 1 << 8,          ///< `.l`
    kClamp = 1 << 9,         ///< `.clamp`
    kShiftAmount = 1 << 10,  ///< `.shiftamt`
    kAccumulate = 1 << 11,   ///< `.add`
    kPack = 1 << 12,         ///< `.pack`
    kWhole = 1 << 13,        ///< The rounding is to a whole number, as in `.rni`.
};

/// One operation on one value. The compiler splits a pair, such as `.f16x2`, into two.
struct alignas(8) Instruction {
    Operation operation;      ///< What it computes.
    Type type;                ///< The first type that it names.
    Type source;              ///< The second, or the same again.
    Rounding rounding;        ///< Nearest unless it names another.
    std::uint16_t relations;  ///< Any of Relation.
    std::uint16_t modifiers;  ///< Any of Modifier.

    /// Whether it has that modifier.
    bool has(Modifier modifier) const { return (modifiers & modifier) != 0; }
};

/// The special registers that the runtime knows. Those with three parts come first, and take three numbers each.
enum class Special : std::uint64_t {
    Thread = 0,
    BlockShape = 3,
    Block = 6,
    GridShape = 9,
    Lane = 12,
    Warp,
    Multiprocessor,
    DynamicSharedBytes,
};

}  // namespace clinic::abi::ptx
