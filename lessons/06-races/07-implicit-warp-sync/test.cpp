#include "clinic/testing/lesson.hpp"

TEST_CASE("every differing bit is counted") {
    for (int n : {1, 4, 11}) {
        const auto prints = clinic::random_values<unsigned>(n * 32, 0, 0xffffffff);
        const auto query = clinic::random_values<unsigned>(32, 0, 0xffffffff);
        std::vector<int> distances(n), expected(n);
        for (int word = 0; word < n * 32; ++word) {
            for (unsigned bits = prints[word] ^ query[word % 32]; bits != 0; bits &= bits - 1) ++expected[word / 32];
        }

        const auto run = clinic::call("find_distances", clinic::in("prints", prints), clinic::in("query", query),
                                      clinic::out("distances", distances), clinic::in("n", n));

        run.expect_equal("distances", distances, expected);
        run.expect_on_device(32, n * sizeof(int));
    }
}
