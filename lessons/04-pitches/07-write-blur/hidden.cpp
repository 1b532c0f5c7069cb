#include "cases.hpp"

TEST_CASE("a tall image, one pixel, and a very bright image", "[weight=2]") {
    expect_blurred(3, 70);
    expect_blurred(1, 1);
    expect_blurred(9, 9, 253);
}
