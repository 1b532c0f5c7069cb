#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace clinic::report {

/// The kinds of finding. Each has a page in docs/findings/, named by its slug.
enum class Kind {
    OutOfBounds,
    CopyOutOfBounds,
    Uninitialized,
    Race,
    MissingSync,
    BarrierDivergence,
    WarpMask,
    WrongMemorySpace,
    UseAfterFree,
    InvalidFree,
    Leak,
    Misaligned,
    ApiError,
    InvalidCuda,
    Hang,
    Deprecated,
    UndefinedArithmetic,
    PrintfFormat,
};

std::string_view slug(Kind kind);
std::optional<Kind> kind_named(std::string_view slug);
std::vector<Kind> all_kinds();

}  // namespace clinic::report
