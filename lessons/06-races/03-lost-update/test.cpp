#include "clinic/testing/lesson.hpp"

TEST_CASE("every link is counted") {
    const int accounts = 40;
    for (int links : {100, 1, 1100}) {
        const auto followed = clinic::random_values<int>(links, 0, accounts - 1);
        std::vector<int> followers(accounts), expected(accounts);
        for (int account : followed) ++expected[account];

        const auto run =
            clinic::call("count_followers", clinic::in("followed", followed), clinic::out("followers", followers),
                         clinic::in("links", links), clinic::in("accounts", accounts), clinic::OtherOrder{});

        run.expect_equal("followers", followers, expected);
        run.expect_on_device(std::min(links, 32), accounts * sizeof(int));
    }
}
