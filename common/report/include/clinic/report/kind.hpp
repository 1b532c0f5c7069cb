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

/// Its name in messages, JSON and options.
std::string_view slug(Kind kind);
/// The kind that has this name, if any.
std::optional<Kind> kind_named(std::string_view slug);
/// Every kind of finding.
std::vector<Kind> all_kinds();

}  // namespace clinic::report
