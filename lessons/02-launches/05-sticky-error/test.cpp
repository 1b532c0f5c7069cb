#include "clinic/testing/lesson.hpp"

TEST_CASE("every node gets its grandparent, or nobody") {
    constexpr unsigned kNobody = 0xFFFFFFFF;
    for (int n : {6, 1, 300, 2000}) {
        std::vector<unsigned> parent(n, kNobody), grandparent(n), expected(n, kNobody);
        for (int i = 1; i < n; ++i) {
            if (i % 50 == 0) continue;  // Another root.
            parent[i] = clinic::random_value<unsigned>(0, i - 1);
            expected[i] = parent[parent[i]];
        }

        const auto run = clinic::call("find_grandparents", clinic::in("parent", parent),
                                      clinic::out("grandparent", grandparent), clinic::in("n", n));

        run.expect_equal("grandparent", grandparent, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(unsigned));
    }
}
