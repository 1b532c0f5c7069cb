#include "clinic/testing/lesson.hpp"

TEST_CASE("every particle moves") {
    std::vector<int> sizes = {1000, 1, 512, 70001};
    for (std::size_t turn = 0; turn < sizes.size(); ++turn) {
        const int n = sizes[turn];
        const float seconds = 0.25f;
        auto position = clinic::random_values<float>(n, 100, 200);
        const auto velocity = clinic::random_values<float>(n, 1, 20);
        auto expected = position;
        for (int i = 0; i < n; ++i) expected[i] += velocity[i] * seconds;

        const auto run = clinic::call("drift", clinic::inout("position", position), clinic::in("velocity", velocity),
                                      clinic::in("n", n), clinic::in("seconds", seconds));

        run.expect_close("position", position, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(float));
        clinic::expect_shared_blocks(run);
        if (const auto larger = n == 1 ? run.size_beyond_grid(sizes.back()) : std::nullopt) sizes.push_back(*larger);
        if (const auto sectors = run.total(&clinic::Counters::global_store_sectors)) {
            const auto atomics = run.total(&clinic::Counters::global_atomics).value_or(0);
            run.expect(*sectors * 32 / sizeof(float) + atomics >= position.size(),
                       "Some particles were not moved by a kernel.");
        }
    }
}
