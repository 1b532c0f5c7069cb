#include "clinic/testing/lesson.hpp"

TEST_CASE("the pictures are blended") {
    for (int n : {4, 1, 300, 2000}) {
        const int percent = clinic::random_value<int>(20, 80);
        const auto first = clinic::random_values<unsigned char>(n, 0, 255);
        const auto second = clinic::random_values<unsigned char>(n, 0, 255);
        std::vector<unsigned char> mixed(n), expected(n);
        for (int i = 0; i < n; ++i) expected[i] = (first[i] * (100 - percent) + second[i] * percent) / 100;

        const auto run = clinic::call("blend_pictures", clinic::in("first", first), clinic::in("second", second),
                                      clinic::out("mixed", mixed), clinic::in("n", n), clinic::in("percent", percent));

        run.expect_equal("mixed", mixed, expected);
        run.expect_on_device(std::min(n / 8, 32), n);
    }
}
