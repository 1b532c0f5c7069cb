#include "clinic/testing/lesson.hpp"

TEST_CASE("the signal is filtered with the caller's weights") {
    for (int n : {7, 1, 300, 2000}) {
        const auto signal = clinic::random_values<float>(n, 1, 10);
        const auto weights = clinic::random_values<float>(5, 0.1, 1);
        std::vector<float> filtered(n), expected(n);
        for (int i = 0; i < n; ++i) {
            for (int tap = 0; tap < 5 && tap <= i; ++tap) expected[i] += weights[tap] * signal[i - tap];
        }

        const auto run = clinic::call("fir_filter", clinic::in("signal", signal), clinic::in("weights", weights),
                                      clinic::out("filtered", filtered), clinic::in("n", n));

        run.expect_close("filtered", filtered, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(float));
    }
}
