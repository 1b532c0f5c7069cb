// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kAcross = 2;
constexpr int kDown = 1;
constexpr int kLift = 5;

inline clinic::Run expect_blurred(int width, int height, int darkest = 0) {
    const int n = width * height;
    const auto image = clinic::random_values<unsigned char>(n, darkest, 255);
    std::vector<unsigned char> blurred(n), expected(n);
    for (int i = 0; i < n; ++i) {
        int sum = 0, count = 0;
        for (int y = std::max(i / width - kDown, 0); y <= std::min(i / width + kDown, height - 1); ++y) {
            for (int x = std::max(i % width - kAcross, 0); x <= std::min(i % width + kAcross, width - 1); ++x, ++count)
                sum += image[y * width + x];
        }
        expected[i] = std::min(sum / count + kLift, 255);
    }

    const auto run = clinic::call("blur", clinic::in("image", image), clinic::out("blurred", blurred),
                                  clinic::in("width", width), clinic::in("height", height));

    run.expect_equal("blurred", blurred, expected);
    run.expect_on_device(std::min(n, 32), n);
    return run;
}
