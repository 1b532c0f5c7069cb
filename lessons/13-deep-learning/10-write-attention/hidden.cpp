#include "cases.hpp"

TEST_CASE("one token, and one more than a tile", "[weight=2]") {
    expect_attention(1, 120);
    expect_attention(33, 1);
}
