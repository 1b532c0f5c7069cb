#include "clinic/testing/lesson.hpp"

TEST_CASE("the energies reach the host") {
    for (int n : {3, 1, 300, 2000}) {
        const auto mass = clinic::random_values<float>(n, 1, 2000);
        const auto speed = clinic::random_values<float>(n, 1, 50);
        std::vector<float> energy(n), expected(n);
        for (int i = 0; i < n; ++i) expected[i] = 0.5f * mass[i] * speed[i] * speed[i];

        const auto run = clinic::call("impact_energy", clinic::in("mass", mass), clinic::in("speed", speed),
                                      clinic::out("energy", energy), clinic::in("n", n));

        run.expect_close("energy", energy, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(float));
    }
}
