#include "cases.hpp"

TEST_CASE("the values at the edges, and one crowded bin", "[weight=2]") {
    expect_counted({kLow - 1, kLow, kLow + kWidth - 1, kLow + kWidth, kEnd - 1, kEnd, -1000000});
    expect_counted(std::vector<int>(700, kEnd - kWidth));
}
