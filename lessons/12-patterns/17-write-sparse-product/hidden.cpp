#include "cases.hpp"

TEST_CASE("one entry, and one full row", "[weight=2]") {
    expect_product({1}, 1);
    std::vector<int> lengths(1100);
    lengths.back() = 1100;
    expect_product(lengths, 1);
}
