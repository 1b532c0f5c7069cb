#include "cases.hpp"

TEST_CASE("constant rows, tiny ones, and rows longer than a block", "[weight=2]") {
    expect_normalised(2, 1, 3, 3);
    expect_normalised(2, 1100, -0.004, 0.004);
}
