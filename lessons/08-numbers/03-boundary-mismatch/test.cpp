#include "clinic/testing/lesson.hpp"

TEST_CASE("each pixel is the mean of the neighbours that exist") {
    for (const auto& [width, height] : {std::pair{5, 4}, {1, 1}, {1, 9}, {50, 35}}) {
        const int n = width * height;
        const auto image = clinic::random_values<int>(n, 50, 255);
        std::vector<int> result(n), expected(n);
        for (int i = 0; i < n; ++i) {
            int count = 0;
            for (int y = std::max(i / width - 1, 0); y < std::min(i / width + 2, height); ++y) {
                for (int x = std::max(i % width - 1, 0); x < std::min(i % width + 2, width); ++x) {
                    expected[i] += image[y * width + x];
                    ++count;
                }
            }
            expected[i] /= count;
        }

        const auto run = clinic::call("soften", clinic::in("image", image), clinic::out("result", result),
                                      clinic::in("width", width), clinic::in("height", height));

        run.expect_equal("result", result, expected);
        if (n > 32) run.expect_on_device(32, n * sizeof(int));
    }
}
