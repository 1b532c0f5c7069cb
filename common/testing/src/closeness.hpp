// How far a number may be from the expected one. docs/teaching/writing-lessons.md gives the default rule and its
// reasons.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "clinic/testing/run.hpp"

namespace clinic::testing {

struct Closeness {
    Tolerance tolerance{0, 0};
    /// A sum that happens to be near zero carries the rounding errors of its larger terms. So no expected number
    /// counts as smaller than this.
    double typical = 0;

    runner::Number allowed_at(runner::Number expected) const {
        return tolerance.absolute + tolerance.relative * std::max<runner::Number>(std::abs(expected), typical);
    }
};

Closeness default_closeness(const Values& actual, const Values& expected, const std::vector<Values>& inputs);

}  // namespace clinic::testing
