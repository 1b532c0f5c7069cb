// What -fsanitize=bounds,alignment calls when its check fails. The structures are the compilers' own.
#include <cstdint>

#include "clinic/checks/checks.hpp"
#include "session.hpp"

namespace {

struct SourcePosition {
    const char* file;
    std::uint32_t line;
    std::uint32_t column;
};

struct TypeDescription {
    std::uint16_t kind;
    std::uint16_t info;  ///< For an integer: twice the logarithm of its bits, plus 1 if it is signed.

    const char* name() const { return reinterpret_cast<const char*>(this + 1); }
};

struct BoundsFailure {
    SourcePosition position;
    const TypeDescription* array;
    const TypeDescription* index;
};

struct AlignmentFailure {
    SourcePosition position;
    const TypeDescription* type;
    unsigned char alignment_shift;
};

long long index_value(const TypeDescription& type, std::uintptr_t bits) {
    const unsigned unused = 64 - std::min(1U << (type.info >> 1), 64U);
    return (type.info & 1) != 0 ? static_cast<long long>(bits << unused) >> unused : static_cast<long long>(bits);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chose these names.

extern "C" void __ubsan_handle_out_of_bounds(const BoundsFailure* failure, std::uintptr_t index) {
    if (!clinic::runtime::settings().checks) return;
    clinic::checks::check_subscript(static_cast<int>(failure->position.line),
                                    static_cast<int>(failure->position.column), failure->array->name(),
                                    index_value(*failure->index, index));
}

extern "C" void __ubsan_handle_type_mismatch_v1(const AlignmentFailure* failure, std::uintptr_t address) {
    if (!clinic::runtime::settings().checks) return;
    clinic::checks::check_alignment(address, std::size_t{1} << failure->alignment_shift, failure->type->name());
}

extern "C" void __ubsan_handle_alignment_assumption() {}

// NOLINTEND(bugprone-reserved-identifier)
