// A kernel's printf whose arguments do not fit its format.
#include <fmt/core.h>

#include "check.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using abi::Printed;

const char* type_name(Printed type) {
    switch (type) {
        case Printed::Integer32: return "an integer of 32 bits";
        case Printed::Integer64: return "an integer of 64 bits";
        case Printed::Real: return "a floating-point number";
        case Printed::Pointer: return "a pointer";
        case Printed::Structure: return "a structure";
    }
    return "";
}

bool is_misfit(const device::Conversion& conversion) {
    const auto is_word = [](std::optional<Printed> type) {
        return type == Printed::Integer64 || type == Printed::Pointer;
    };
    return conversion.is_garbled || conversion.is_unknown ||
           (conversion.given != conversion.wanted && !(is_word(conversion.given) && is_word(conversion.wanted)));
}

std::string misfit_text(const device::Conversion& conversion) {
    if (conversion.is_unknown)
        return fmt::format("a GPU's printf does not know `{}`, and prints it as it stands", conversion.text);
    if (!conversion.given) return fmt::format("printf has no argument for `{}`", conversion.text);
    return fmt::format("`{}` prints {}, and printf is given {}", conversion.text, type_name(conversion.wanted),
                       type_name(*conversion.given));
}

class PrintfCheck : public Check {
public:
    explicit PrintfCheck(const Context& context) : Check(context) {
        listen(context.events.printed, &PrintfCheck::check);
    }

private:
    /// A misfit that happens to print the right text is only a note.
    void check(std::string_view /*text*/, std::span<const device::Conversion> conversions) {
        const auto misfit = std::find_if(conversions.begin(), conversions.end(), is_misfit);
        if (misfit == conversions.end()) return;
        const bool is_garbled =
            std::any_of(misfit, conversions.end(), [](const auto& each) { return each.is_garbled; });
        const FaultKey key{Kind::PrintfFormat, user_pc(CallStack::here()), is_garbled};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(
            key,
            {.severity = is_garbled ? report::Severity::Error : report::Severity::Note,
             .place = place_of(key.where),
             .message = misfit_text(*misfit),
             .cause = "Each conversion needs one argument of its type: %d for an int, %f for a float or a "
                      "double, %lld or %llu for 64 bits such as a size_t, and %p for a pointer.",
             .on_gpu = is_garbled ? "On a GPU this raises no error, and prints something else."
                                  : "On a GPU the values come out wrong once they are large, or others follow them."});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(printf_formats, PrintfCheck)

}  // namespace clinic::checks
