#include "clinic/testing/lesson.hpp"

namespace {

int check_digit(int number) {
    int sum = 0;
    for (bool doubled = true; number > 0; number /= 10, doubled = !doubled) {
        const int value = number % 10 * (doubled ? 2 : 1);
        sum += value > 9 ? value - 9 : value;
    }
    return sum * 9 % 10;
}

}  // namespace

TEST_CASE("the host reads finished check digits") {
    for (int n : {10, 1, 300, 1100}) {
        const auto numbers = clinic::random_values<int>(n, 1, 999999999);
        std::vector<int> digits(n), expected(n);
        std::transform(numbers.begin(), numbers.end(), expected.begin(), check_digit);

        const auto run = clinic::call("find_check_digits", clinic::in("numbers", numbers),
                                      clinic::out("digits", digits), clinic::in("n", n));

        run.expect_equal("digits", digits, expected);
        run.expect_on_device(std::min(n, 32), 0);
    }
}
