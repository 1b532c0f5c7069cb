#include "cases.hpp"

TEST_CASE("matrices smaller than a tile, and a tall one", "[weight=2]") {
    expect_product(1, 1, 1);
    expect_product(70, 3, 2);
}
