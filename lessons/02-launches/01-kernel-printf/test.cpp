#include <sstream>

#include "clinic/testing/lesson.hpp"

namespace {

std::vector<int> primes_from(int first, int count) {
    std::vector<int> primes;
    for (int number = first; number < first + count; ++number) {
        int divisor = 2;
        while (number % divisor != 0) ++divisor;
        if (divisor == number) primes.push_back(number);
    }
    return primes;
}

std::vector<int> printed_primes(const std::string& output) {
    std::vector<int> primes;
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        int number = 0;
        if (line.find("is prime") != std::string::npos && std::istringstream(line) >> number) primes.push_back(number);
    }
    std::sort(primes.begin(), primes.end());
    return primes;
}

}  // namespace

TEST_CASE("the primes are printed before the function returns") {
    for (int count : {20, 1, 300}) {
        const int first = count == 1 ? 97 : clinic::random_value<int>(100, 900);

        const auto run = clinic::call("print_primes", clinic::in("first", first), clinic::in("count", count));

        if (const auto* activity = run.activity()) {
            run.expect(!activity->launches.empty(), "No kernel ran. The printing belongs on the device.");
            run.expect(activity->calls.back().unawaited_kernels == 0,
                       "When print_primes returned, the kernel's lines had not reached the host.");
        }
        run.expect_equal("printed_primes", printed_primes(run.output()), primes_from(first, count));
        const bool is_one_long_launch = count == 300 && run.calls(clinic::CallKind::Launch) == 1U;
        run.expect_on_device(is_one_long_launch ? 4 : 0, 0);  // Nothing is copied back.
    }
}
