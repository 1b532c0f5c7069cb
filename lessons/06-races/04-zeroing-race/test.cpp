#include "clinic/testing/lesson.hpp"

namespace {

template <class... Options>
void count_and_compare(int n, const Options&... options) {
    const auto before = clinic::random_values<unsigned char>(n, 0, 255);
    const auto after = clinic::random_values<unsigned char>(n, 0, 255);
    int expected = 0;
    for (int i = 0; i < n; ++i) expected += std::abs(after[i] - before[i]) > 20 ? 1 : 0;

    const clinic::Run run = clinic::call("count_changed", clinic::in("before", before), clinic::in("after", after),
                                         clinic::in("n", n), options...);

    run.expect_equal("changed", run.returned<int>(), expected);
    if (n > 1) run.expect_on_device(32, sizeof(int));
}

}  // namespace

TEST_CASE("every changed pixel is counted") {
    for (int n : {600, 1, 100}) count_and_compare(n);
}

TEST_CASE("the count is the same when the blocks run last to first") { count_and_compare(2100, clinic::OtherOrder{}); }
