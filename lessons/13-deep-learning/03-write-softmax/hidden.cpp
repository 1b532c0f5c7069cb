#include "cases.hpp"

TEST_CASE("masked scores, and rows longer than a block", "[weight=2]") {
    expect_softmax(2, 1100, 0, true);
    expect_softmax(2, 1, 0);
}
