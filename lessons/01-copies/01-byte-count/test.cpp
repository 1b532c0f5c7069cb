#include "clinic/testing/lesson.hpp"

TEST_CASE("every pair is added") {
    for (int n : {10, 1, 300, 2000}) {
        const auto a = clinic::random_values<float>(n, -100, 100);
        const auto b = clinic::random_values<float>(n, -100, 100);
        std::vector<float> c(n), expected(n);
        for (int i = 0; i < n; ++i) expected[i] = a[i] + b[i];

        const auto run =
            clinic::call("vector_add", clinic::in("a", a), clinic::in("b", b), clinic::out("c", c), clinic::in("n", n));

        run.expect_close("c", c, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(float));
    }
}
