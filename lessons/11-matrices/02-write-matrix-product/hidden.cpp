#include "cases.hpp"

TEST_CASE("a single row, a single column, and a wide result", "[weight=3]") {
    expect_product(1, 40, 1);
    expect_product(3, 1, 1100);
    expect_product(1100, 2, 1);
}
