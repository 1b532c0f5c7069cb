// What the visible and the hidden cases share.
#pragma once

#include "clinic/testing/lesson.hpp"

constexpr int kCentre = 4;
constexpr int kSide = 2;

inline clinic::Run expect_relaxed(int nx, int ny, int nz) {
    const int area = nx * ny, n = area * nz;
    const auto grid = clinic::random_values<int>(n, 1, 99);
    std::vector<int> next(n), expected = grid;
    for (int i = area; i < n - area; ++i) {
        const int x = i % nx, y = i / nx % ny;
        if (x == 0 || x == nx - 1 || y == 0 || y == ny - 1) continue;
        expected[i] *= kCentre;
        for (int step : {1, nx, area}) expected[i] += kSide * (grid[i - step] + grid[i + step]);
    }

    const auto run = clinic::call("relax", clinic::in("grid", grid), clinic::out("next", next), clinic::in("nx", nx),
                                  clinic::in("ny", ny), clinic::in("nz", nz));

    run.expect_equal("next", next, expected);
    if (n > 1) run.expect_on_device(std::min(area, 32), n * sizeof(int));
    return run;
}
