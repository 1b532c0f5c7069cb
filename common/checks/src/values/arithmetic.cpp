// Integer arithmetic that C++ leaves undefined. A GPU never stops at it.
#include <fmt/core.h>

#include "check.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

class ArithmeticCheck : public Check {
public:
    explicit ArithmeticCheck(const Context& context) : Check(context) {
        listen(context.events.label_used, &ArithmeticCheck::report_quotient);
        listen(context.events.odd_arithmetic, &ArithmeticCheck::note_result);
    }

private:
    void report_quotient(abi::Label label) {
        const auto* site = device::pointer_to<abi::Site>(label);
        if (abi::kind_of(label) != abi::LabelKind::Site || (site->flags & abi::kQuotient) == 0) return;
        const FaultKey key{Kind::UndefinedArithmetic, label};
        if (findings_.count_repeat(key) != nullptr) return;
        Finding finding{.place = place_of(*site),
                        .message = "the kernel divides an integer by zero, and uses the result",
                        .cause = "Test the divisor first, and decide what the answer should be when it is zero.",
                        .on_gpu = "On a GPU this raises no error, and the result is a number with no meaning."};
        note_use(finding);
        findings_.add(key, std::move(finding));
    }

    /// Hashes overflow on purpose, so this is only a note, and a suspect if the thread goes wrong later.
    void note_result(abi::Arithmetic what, Address pc) {
        const bool overflows = what == abi::Arithmetic::Overflow;
        const char* event = overflows ? "a signed integer overflows"
                            : what == abi::Arithmetic::WideShift
                                ? "an integer is shifted by its width or more"
                                : "a constant is divided by zero, or shifted by its width or more";
        const FaultKey key{Kind::UndefinedArithmetic, pc, 1};
        if (std::exchange(latest_thread_, findings_.thread_episode()) != findings_.thread_episode())
            findings_.suspect({place_of(pc), fmt::format("The cause may be that {} here", event)});
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(key,
                      {.severity = report::Severity::Note,
                       .place = place_of(pc),
                       .message = event,
                       .cause = overflows ? "The operands' type decides, and not that of the variable which gets the "
                                            "result. Cast one of them to a wider or an unsigned type first."
                                          : "An int has 32 bits. For more, shift a wider number, such as 1ULL.",
                       .on_gpu = overflows ? "On a GPU the result usually wraps around."
                                           : "On a GPU a shift loses all bits, where a CPU often keeps some."});
    }

    std::uint64_t latest_thread_ = 0;
};

}  // namespace

CLINIC_DEFINE_CHECK(arithmetic, ArithmeticCheck)

}  // namespace clinic::checks
