#include "clinic/testing/lesson.hpp"

TEST_CASE("every point gets its gradient") {
    for (int n : {21, 1, 256, 257, 1100}) {
        const auto height = clinic::random_values<float>(n, 400, 600);
        std::vector<float> gradient(n), expected(n);
        for (int i = 0; i < n; ++i) expected[i] = (height[std::min(i + 1, n - 1)] - height[std::max(i - 1, 0)]) / 2;

        const auto run = clinic::call("road_gradient", clinic::in("height", height), clinic::out("gradient", gradient),
                                      clinic::in("n", n));

        run.expect_close("gradient", gradient, expected);
        run.expect_on_device(std::min(n, 32), n * sizeof(float));
        if (n > 256) clinic::expect_shared_memory(run, n, "Keep the tile in shared memory.");
        if (n > 1024 && run.activity() != nullptr) {
            const auto& launches = run.activity()->launches;
            run.expect(std::any_of(launches.begin(), launches.end(),
                                   [](const auto& launch) { return launch.threads() > launch.blocks(); }),
                       "A tile of one point hides the bug. Keep many threads in a block.");
        }
    }
}
