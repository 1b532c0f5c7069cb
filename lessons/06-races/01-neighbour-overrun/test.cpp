#include "clinic/testing/lesson.hpp"

TEST_CASE("the balls fall and keep their energy") {
    for (int n : {21, 1, 512, 1100}) {
        auto height = clinic::random_values<float>(n, 10, 100);
        const auto mass = clinic::random_values<float>(n, 1, 5);
        std::vector<float> energy(n), expected_height(n), expected_energy(n);
        for (int i = 0; i < n; ++i) {
            expected_height[i] = height[i] - 9.81f / 8;
            expected_energy[i] = mass[i] * 9.81f * height[i];
        }

        const auto run = clinic::call("drop_balls", clinic::inout("height", height), clinic::in("mass", mass),
                                      clinic::out("energy", energy), clinic::in("n", n));

        run.expect_close("height", height, expected_height);
        run.expect_close("energy", energy, expected_energy);
        run.expect_on_device(std::min(n, 32), 2 * sizeof(float) * n);
        clinic::expect_shared_blocks(run);
        run.expect_allocations_within(4 * sizeof(float) * n);  // A fix may keep all four arrays in one allocation.
        if (run.activity() == nullptr) continue;
        for (const auto& launch : run.activity()->launches) {
            run.expect(n < 512 || launch.block[0] > 1, "Blocks of one thread hide the bug, and waste the GPU.");
            run.expect(!launch.work || launch.work->storing_threads <= height.size(),
                       "In `" + launch.name + "`, threads that have no ball still store to memory.");
        }
    }
}
