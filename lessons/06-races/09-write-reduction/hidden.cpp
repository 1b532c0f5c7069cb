#include "cases.hpp"

TEST_CASE("one parcel, and a sum beyond 32 bits", "[weight=2]") {
    expect_total(1, 100);
    expect_total(1500, 2000000000 / kRate);
}
