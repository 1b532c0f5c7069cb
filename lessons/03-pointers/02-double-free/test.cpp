#include "clinic/testing/lesson.hpp"

TEST_CASE("the ring evolves, and each buffer is freed once") {
    for (const auto& [n, generations] : {std::pair{15, 7}, {1, 1}, {300, 4}, {1000, 3}}) {
        auto cells = clinic::random_values<unsigned char>(n, 0, 1);
        auto expected = cells;
        for (int generation = 0; generation < generations; ++generation) {
            const auto before = expected;
            for (int i = 0; i < n; ++i) expected[i] = before[(i + n - 1) % n] ^ before[(i + 1) % n];
        }

        const auto run = clinic::call("evolve", clinic::inout("cells", cells), clinic::in("n", n),
                                      clinic::in("generations", generations));

        run.expect_equal("cells", cells, expected);
        if (n > 1) run.expect_on_device(std::min(n / 8, 32), n);
    }
}
