#include "clinic/testing/lesson.hpp"

TEST_CASE("every position is found, however long the genome") {
    for (int length : {(1 << 24) + 1, 1, 1000, (1 << 24) + 3}) {
        const int count = std::min(length, 300);
        auto positions = clinic::random_values<int>(count, 0, length - 1);
        positions.back() = length - 1;
        std::vector<char> genome(length, 'A'), bases(count), expected;
        for (int position : positions) genome[position] = "CGT"[clinic::random_value<int>(0, 2)];
        for (int position : positions) expected.push_back(genome[position]);

        const auto run =
            clinic::call("look_up_bases", clinic::in("genome", genome), clinic::in("length", length),
                         clinic::in("positions", positions), clinic::out("bases", bases), clinic::in("count", count));

        run.expect_equal("bases", bases, expected);
        run.expect_on_device(std::min(count / 8, 32), count);
    }
}
