#include "cases.hpp"

TEST_CASE("PRIVATE: more than one block") { try_size(1000); }
