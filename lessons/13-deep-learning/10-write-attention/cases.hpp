// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kWidth = 8;
constexpr float kDivisor = 3;
constexpr float kGain = 2;

/// `sharpness` is about the size of the largest scores.
inline clinic::Run expect_attention(int n, double sharpness) {
    const auto q = clinic::random_values<float>(n * kWidth, -sharpness * kDivisor / 2, sharpness * kDivisor / 2);
    const auto k = clinic::random_values<float>(n * kWidth, -1, 1), v = clinic::random_values<float>(n * kWidth, -1, 1);
    std::vector<float> out(v.size());
    std::vector<double> expected(v.size());
    for (int i = 0; i < n; ++i) {
        std::vector<double> weights(i + 1);
        for (int j = 0; j <= i; ++j)
            weights[j] =
                std::exp(std::inner_product(&q[i * kWidth], &q[i * kWidth] + kWidth, &k[j * kWidth], 0.0) / kDivisor);
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (int cell = 0; cell < (i + 1) * kWidth; ++cell)
            expected[i * kWidth + cell % kWidth] += kGain * weights[cell / kWidth] / sum * v[cell];
    }

    const auto run = clinic::call("attention", clinic::in("q", q), clinic::in("k", k), clinic::in("v", v),
                                  clinic::out("out", out), clinic::in("n", n));

    run.expect_close("out", out, expected, {0, 3e-4 * kGain});
    run.expect_on_device(std::min(n, 32), out.size() * sizeof(float));
    run.expect_allocations_within(4 * out.size() * sizeof(float));
    return run;
}
