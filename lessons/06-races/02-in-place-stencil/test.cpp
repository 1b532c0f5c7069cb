#include "clinic/testing/lesson.hpp"

namespace {

std::vector<float> after_one_step(const std::vector<float>& ink) {
    const int n = static_cast<int>(ink.size());
    std::vector<float> next(n);
    for (int i = 0; i < n; ++i) next[i] = (ink[std::max(i - 1, 0)] + 2 * ink[i] + ink[std::min(i + 1, n - 1)]) / 4;
    return next;
}

}  // namespace

TEST_CASE("each step uses the values of the step before") {
    for (const auto& [n, steps] : {std::pair{21, 1}, {1, 2}, {300, 4}, {1100, 3}}) {
        auto ink = clinic::random_values<float>(n, 0, 1);
        auto expected = ink;
        for (int step = 0; step < steps; ++step) expected = after_one_step(expected);

        const auto run =
            clinic::call("diffuse", clinic::inout("ink", ink), clinic::in("n", n), clinic::in("steps", steps));

        run.expect_close("ink", ink, expected);
        if (n > 1) run.expect_on_device(std::min(n, 32), n * sizeof(float));
    }
}
