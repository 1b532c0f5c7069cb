#include "closeness.hpp"

#include <limits>

#include "describe.hpp"

namespace clinic::testing {
namespace {

/// Fewer results than this may all be near zero by chance.
constexpr std::size_t kEnoughResults = 16;

/// The magnitudes of the finite numbers that are not zero.
struct Magnitudes {
    double median = 0;  ///< Unlike a mean, it ignores a marker such as FLT_MAX.
    double largest = 0;
    bool has_both_signs = false;
};

Magnitudes magnitudes_of(const Values& values) {
    if (!is_number(values.kind, values.element_bytes)) return {};
    std::vector<double> sizes;
    std::size_t negative = 0;
    for (std::size_t index = 0; index < values.count; ++index) {
        const auto number =
            static_cast<double>(load_number(element_of(values, index), values.kind, values.element_bytes));
        if (number == 0 || !std::isfinite(number)) continue;
        sizes.push_back(std::abs(number));
        negative += number < 0 ? 1 : 0;
    }
    if (sizes.empty()) return {};
    const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
    std::ranges::nth_element(sizes, middle);
    return {*middle, std::ranges::max(sizes), negative != 0 && negative != sizes.size()};
}

bool holds_doubles(const Values& values) {
    return values.kind == ValueKind::Real && values.element_bytes == sizeof(double);
}

}  // namespace

Closeness default_closeness(const Values& actual, const Values& expected, const std::vector<Values>& inputs) {
    const Magnitudes results = magnitudes_of(expected);
    bool is_double = holds_doubles(actual) && holds_doubles(expected);
    bool has_double_input = false;
    bool may_cancel = false;
    std::size_t terms = expected.count;
    double largest = results.largest;
    std::vector<double> medians{0, 0};
    for (const Values& input : inputs) {
        terms = std::max(terms, input.count);
        is_double &= input.kind < ValueKind::Real || holds_doubles(input);
        has_double_input |= holds_doubles(input);
        if (input.kind != ValueKind::Real || !input.is_array) continue;
        const Magnitudes sizes = magnitudes_of(input);
        largest = std::max(largest, sizes.largest);
        may_cancel |= sizes.has_both_signs;
        medians.push_back(sizes.median);
    }
    is_double &= has_double_input;

    const double epsilon = is_double ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon();
    const double root_of_terms = std::sqrt(static_cast<double>(terms));
    Closeness closeness{{.relative = std::max(is_double ? 1e-10 : 1e-5, 2 * epsilon * root_of_terms),
                         .absolute = 10 * epsilon * std::min(largest, 1.0)},
                        results.median};
    if (expected.count < kEnoughResults && may_cancel) {
        // One term of a sum, or of a dot product.
        std::ranges::sort(medians, std::greater());
        closeness.tolerance.absolute += 8 * epsilon * root_of_terms * std::max(medians[0], medians[0] * medians[1]);
    }
    return closeness;
}

}  // namespace clinic::testing
