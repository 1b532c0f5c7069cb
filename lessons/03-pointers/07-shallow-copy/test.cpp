#include "clinic/testing/lesson.hpp"

TEST_CASE("each node gets the total weight of its links") {
    for (int nodes : {3, 1, 300, 1000}) {
        std::vector<int> first_link{0}, weights, strength(nodes), expected;
        for (int node = 0; node < nodes; ++node) {
            const int links = node % 7 == 1 ? 0 : clinic::random_value<int>(1, 6);
            const auto own = clinic::random_values<int>(links, 1, 99);
            weights.insert(weights.end(), own.begin(), own.end());
            first_link.push_back(first_link.back() + links);
            expected.push_back(std::accumulate(own.begin(), own.end(), 0));
        }

        const auto run = clinic::call("node_strength", clinic::in("first_link", first_link), clinic::in("nodes", nodes),
                                      clinic::in("weights", weights), clinic::out("strength", strength));

        run.expect_equal("strength", strength, expected);
        run.expect_on_device(std::min(nodes / 8, 32), nodes * sizeof(int));
    }
}
