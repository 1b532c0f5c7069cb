#include "cases.hpp"

TEST_CASE("one array wholly before the other, and the largest key", "[weight=3]") {
    expect_merged(sorted_keys(300, 50, 60), {7});
    expect_merged({2147483647}, {0, 2147483647, 2147483647});
}
