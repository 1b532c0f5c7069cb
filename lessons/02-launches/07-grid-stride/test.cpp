#include "clinic/testing/lesson.hpp"

TEST_CASE("the offset is taken off each sample once") {
    for (int n : {300, 1, 5000, 270001}) {
        const int offset = clinic::random_value<int>(100, 900);
        auto samples = clinic::random_values<int>(n, 0, 4095);
        auto expected = samples;
        for (int& sample : expected) sample -= offset;

        const auto run = clinic::call("remove_offset", clinic::inout("samples", samples), clinic::in("n", n),
                                      clinic::in("offset", offset));

        run.expect_equal("samples", samples, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(int));
        if (n < 100000 || run.activity() == nullptr) continue;
        const auto& launches = run.activity()->launches;
        run.expect(
            std::any_of(launches.begin(), launches.end(), [](const auto& launch) { return launch.blocks() > 1; }),
            "One block did all the work. A long recording must be shared among several.");
    }
}
