#include "clinic/testing/lesson.hpp"

TEST_CASE("the sound is faded in") {
    for (int n : {8, 1, 300, 2000}) {
        auto samples = clinic::random_values<float>(n, -1, 1);
        auto expected = samples;
        for (int i = 0; i < n; ++i) expected[i] *= static_cast<float>(i) / n;

        const auto run = clinic::call("fade_in", clinic::inout("samples", samples), clinic::in("n", n));

        run.expect_close("samples", samples, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(float));
    }
}
