#include "cases.hpp"

TEST_CASE("images thinner than the mask", "[weight=2]") {
    expect_convolved(1, 1);
    expect_convolved(2, 70);
}
