#include "clinic/report/kind.hpp"

namespace clinic::report {

std::string_view slug(Kind kind) {
    switch (kind) {
        case Kind::OutOfBounds: return "out-of-bounds";
        case Kind::CopyOutOfBounds: return "copy-out-of-bounds";
        case Kind::Uninitialized: return "uninitialized";
        case Kind::Race: return "race";
        case Kind::MissingSync: return "missing-sync";
        case Kind::BarrierDivergence: return "barrier-divergence";
        case Kind::WarpMask: return "warp-mask";
        case Kind::WrongMemorySpace: return "wrong-memory-space";
        case Kind::UseAfterFree: return "use-after-free";
        case Kind::InvalidFree: return "invalid-free";
        case Kind::Leak: return "leak";
        case Kind::Misaligned: return "misaligned";
        case Kind::ApiError: return "api-error";
        case Kind::InvalidCuda: return "invalid-cuda";
        case Kind::Hang: return "hang";
        case Kind::Deprecated: return "deprecated";
        case Kind::UndefinedArithmetic: return "undefined-arithmetic";
        case Kind::PrintfFormat: return "printf-format";
    }
    return {};
}

std::vector<Kind> all_kinds() {
    std::vector<Kind> kinds;
    for (int number = 0; !slug(static_cast<Kind>(number)).empty(); ++number) {
        kinds.push_back(static_cast<Kind>(number));
    }
    return kinds;
}

std::optional<Kind> kind_named(std::string_view name) {
    for (const Kind kind : all_kinds()) {
        if (slug(kind) == name) return kind;
    }
    return std::nullopt;
}

}  // namespace clinic::report
