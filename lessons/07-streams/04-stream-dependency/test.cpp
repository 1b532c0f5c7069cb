#include "clinic/testing/lesson.hpp"

TEST_CASE("both directions reach the result") {
    for (const auto& [width, height] : {std::pair{7, 5}, {1, 1}, {50, 23}}) {
        const int n = width * height;
        const auto image = clinic::random_values<int>(n, 0, 255);
        std::vector<int> edges(n), expected(n);
        for (int i = 0; i < n; ++i) {
            if (i % width + 1 < width) expected[i] += std::abs(image[i + 1] - image[i]);
            if (i + width < n) expected[i] += std::abs(image[i + width] - image[i]);
        }

        const auto run = clinic::call("find_edges", clinic::in("image", image), clinic::out("edges", edges),
                                      clinic::in("width", width), clinic::in("height", height));

        run.expect_equal("edges", edges, expected);
        if (n > 1) run.expect_on_device(32, n * sizeof(int));
    }
}
