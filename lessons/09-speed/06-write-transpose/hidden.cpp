#include "cases.hpp"

TEST_CASE("one element, and one column", "[weight=2]") {
    expect_transposed(1, 1);
    expect_transposed(100, 1);
}
