// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kOutside = 9;
constexpr int kBias = 4;

inline clinic::Run expect_convolved(int width, int height) {
    const int n = width * height;
    const auto image = clinic::random_values<int>(n, 0, 255);
    const auto mask = clinic::random_values<int>(25, 1, 9);
    std::vector<int> result(n), expected(n, kBias);
    for (int i = 0; i < n; ++i) {
        for (int tap = 0; tap < 25; ++tap) {
            const int x = i % width + tap % 5 - 2, y = i / width + tap / 5 - 2;
            expected[i] += mask[tap] * (x >= 0 && x < width && y >= 0 && y < height ? image[y * width + x] : kOutside);
        }
    }

    const auto run =
        clinic::call("convolve", clinic::in("image", image), clinic::in("mask", mask), clinic::out("result", result),
                     clinic::in("width", width), clinic::in("height", height));

    run.expect_equal("result", result, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(int));
    return run;
}
