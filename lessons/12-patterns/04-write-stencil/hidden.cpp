#include "cases.hpp"

TEST_CASE("thin volumes", "[weight=2]") {
    expect_relaxed(3, 3, 40);
    expect_relaxed(20, 9, 1);
    expect_relaxed(1, 1, 1);
}
