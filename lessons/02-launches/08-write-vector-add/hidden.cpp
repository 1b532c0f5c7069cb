#include "cases.hpp"

TEST_CASE("one element, and very many", "[weight=2]") {
    expect_added(1);
    expect_added(70001);
}
