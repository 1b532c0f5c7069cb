#include "closeness.hpp"

#include <cfloat>
#include <random>

#include "clinic/testing/catch.hpp"

namespace clinic::testing {
namespace {

template <class T>
bool accepts(const std::vector<T>& actual, const std::vector<T>& expected, const std::vector<Values>& inputs) {
    const Closeness closeness = default_closeness(actual, expected, inputs);
    return std::ranges::equal(actual, expected, [&](T is, T should_be) {
        return std::abs(is - should_be) <= closeness.allowed_at(should_be);
    });
}

/// How many of `trials` products in float, summed from first to last, are refused against the exact ones.
int refused_products(std::size_t side, std::size_t inner, float bound, unsigned trials, std::size_t terms_left_out) {
    int refused = 0;
    for (unsigned seed = 0; seed < trials; ++seed) {
        std::mt19937 engine(seed);
        std::vector<float> a(side * inner);
        std::vector<float> b(side * inner);
        for (std::vector<float>* matrix : {&a, &b})
            for (float& value : *matrix) value = std::uniform_real_distribution(-bound, bound)(engine);
        std::vector<float> actual(side * side);
        std::vector<float> expected(side * side);
        for (std::size_t at = 0; at < side * side; ++at) {
            double exact = 0;
            for (std::size_t k = 0; k < inner; ++k) {
                const float left = a[at / side * inner + k];
                const float right = b[at % side * inner + k];
                exact += static_cast<double>(left) * right;
                if (k >= terms_left_out) actual[at] += left * right;
            }
            expected[at] = static_cast<float>(exact);
        }
        refused += accepts(actual, expected, {a, b}) ? 0 : 1;
    }
    return refused;
}

TEST_CASE("the default tolerance accepts rounding and refuses a lost term, at any scale") {
    const float bound = GENERATE(1e-6F, 1.0F, 100.0F);
    CHECK(refused_products(24, 100, bound, 200, 0) == 0);
    CHECK(refused_products(1, 300, bound, 2000, 0) == 0);
    CHECK(refused_products(24, 100, std::max(bound, 1.0F), 20, 1) == 20);
}

TEST_CASE("tiny results, markers and doubles do not loosen the default tolerance") {
    const std::vector<float> tiny{1e-9F, 2e-9F};
    CHECK_FALSE(accepts<float>({0, 0}, tiny, {tiny}));
    CHECK_FALSE(accepts<float>({1, 2.01F, FLT_MAX}, {1, 2, FLT_MAX}, {}));
    const std::vector<double> third{1.0 / 3};
    CHECK_FALSE(accepts<double>({1.0F / 3}, third, {third}));
    CHECK(accepts<double>({1.0F / 3}, third, {tiny}));
}

}  // namespace
}  // namespace clinic::testing
