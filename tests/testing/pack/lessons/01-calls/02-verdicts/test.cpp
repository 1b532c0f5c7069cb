#include "clinic/testing/lesson.hpp"

using clinic::in;

namespace {

struct Fill {
    int threads = 4;
    int spare = 0;
    int copied = 4;
    bool frees = true;
    std::vector<int> values = std::vector<int>(4);

    template <class... Options>
    clinic::Run run(const Options&... options) {
        return clinic::call("fill", clinic::out("values", values), in("n", 4), in("threads", threads),
                            in("spare", spare), in("copied", copied), in("frees", frees), options...);
    }
};

}  // namespace

TEST_CASE("a wrong element") {
    Fill fill;
    fill.run().expect_close("values", fill.values, std::vector<double>{0, 1.0000001, 2.5, NAN});
}

TEST_CASE("an element that was not written") {
    Fill fill{.copied = 3};
    fill.run().expect_equal("values", fill.values, std::vector<int>{0, 1, 2, 3});
}

TEST_CASE("one thread") { Fill{.threads = 1}.run().expect_on_device(4, 16); }
TEST_CASE("a short download") { Fill{.copied = 1}.run().expect_on_device(4, 16); }
TEST_CASE("padding") { Fill{.spare = 1}.run().expect_allocations_within(16); }
TEST_CASE("a counter's budget") { Fill{}.run().expect_at_most(&clinic::Counters::global_stores, 3); }
TEST_CASE("a budget of calls") { Fill{}.run().expect_calls_at_most(clinic::CallKind::Download, 0); }
TEST_CASE("a leak") { Fill{.frees = false}.run(); }
TEST_CASE("a leak that this case does not judge") { Fill{.frees = false}.run(clinic::JudgeOnly{clinic::Kind::Race}); }
TEST_CASE("an overrun of the test's buffer") { Fill{.spare = 1, .copied = 5}.run(); }
TEST_CASE("too few arguments") { clinic::call("misbehave"); }
TEST_CASE("a buffer for a number") { clinic::call("misbehave", in("how", std::vector<float>(3))); }
TEST_CASE("a plain assertion") { CHECK(1 + 1 == 3); }
TEST_CASE("an exit") { clinic::call("misbehave", in("how", 0)); }
TEST_CASE("an exit behind the checker's back") { clinic::call("misbehave", in("how", 1)); }
TEST_CASE("an abort") { clinic::call("misbehave", in("how", 2)); }
TEST_CASE("a stack overflow") { clinic::call("misbehave", in("how", 3)); }
TEST_CASE("an endless loop") { clinic::call("misbehave", in("how", 4)); }
