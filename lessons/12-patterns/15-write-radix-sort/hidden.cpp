#include "cases.hpp"

TEST_CASE("one record, two, and one more than a warp", "[weight=2]") {
    for (int n : {1, 2, 33}) expect_sorted(n);
}
