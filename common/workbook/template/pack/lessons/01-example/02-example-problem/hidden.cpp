// `grade` and `verify` run these cases too. No handout holds this file.
#include "cases.hpp"

TEST_CASE("the smallest and the largest size") {
    try_size(1);
    try_size(5000);
}
