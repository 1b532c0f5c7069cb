#include "clinic/testing/lesson.hpp"

TEST_CASE("every voxel is converted") {
    struct Size {
        int nx, ny, nz;
    };
    for (const auto& [nx, ny, nz] : {Size{12, 5, 3}, {1, 1, 1}, {300, 9, 2}, {7, 20, 6}}) {
        const int intercept = clinic::random_value<int>(-1100, -900);
        auto voxels = clinic::random_values<short>(nx * ny * nz, 0, 4095);
        auto expected = voxels;
        for (short& voxel : expected) voxel = static_cast<short>(voxel + intercept);

        const auto run = clinic::call("calibrate_scan", clinic::inout("voxels", voxels), clinic::in("nx", nx),
                                      clinic::in("ny", ny), clinic::in("nz", nz), clinic::in("intercept", intercept));

        run.expect_equal("voxels", voxels, expected);
        run.expect_on_device(std::min(nx * ny / 4, 32), voxels.size() * sizeof(short));
    }
}
