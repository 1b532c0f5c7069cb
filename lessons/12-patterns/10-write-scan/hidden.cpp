#include "cases.hpp"

TEST_CASE("one value, and more tiles than a block has threads", "[weight=3]") {
    expect_scanned(1);
    expect_scanned(17000);
}
