#include "clinic/testing/lesson.hpp"

namespace {

struct Field {
    int nx, ny, nz;
};

std::vector<int> count_on_host(const std::vector<int>& mines, Field field) {
    const auto mine = [&](int x, int y, int z) {
        const bool inside = x >= 0 && x < field.nx && y >= 0 && y < field.ny && z >= 0 && z < field.nz;
        return inside ? mines[(z * field.ny + y) * field.nx + x] : 0;
    };
    std::vector<int> counts;
    for (int i = 0; i < field.nx * field.ny * field.nz; ++i) {
        const int x = i % field.nx, y = i / field.nx % field.ny, z = i / (field.nx * field.ny);
        counts.push_back(mine(x - 1, y, z) + mine(x + 1, y, z) + mine(x, y - 1, z) + mine(x, y + 1, z) +
                         mine(x, y, z - 1) + mine(x, y, z + 1));
    }
    return counts;
}

}  // namespace

TEST_CASE("the host gets the counts of the interior") {
    for (const Field field : {Field{4, 3, 2}, {1, 1, 1}, {5, 9, 7}, {21, 6, 11}}) {
        const int cells = field.nx * field.ny * field.nz;
        const auto mines = clinic::random_values<int>(cells, 0, 1);
        std::vector<int> counts(cells);

        const auto run =
            clinic::call("count_mines", clinic::in("mines", mines), clinic::out("counts", counts),
                         clinic::in("nx", field.nx), clinic::in("ny", field.ny), clinic::in("nz", field.nz));

        run.expect_equal("counts", counts, count_on_host(mines, field));
        run.expect_on_device(std::min(cells / 8, 32), cells * sizeof(int));
    }
}
