#include "clinic/testing/lesson.hpp"

using clinic::in;

TEST_CASE("numbers are converted to the parameters' types") {
    CHECK(clinic::call("widen", in("count", 3), in("weight", 0.5), in("offset", -2)).returned<float>() == -0.5F);
    CHECK(clinic::call("is_odd", in("number", ~0ULL)).returned<int>() == 1);
}

TEST_CASE("buffers go there and back") {
    std::vector<float> rows{1, 2, 3, 4};
    const std::vector<float> factors{10, 100};
    const auto run = clinic::call("scale_rows", clinic::inout("rows", rows), in("factors", factors), in("n", 2));
    run.expect_equal("rows", rows, std::vector<double>{1, 20, 3, 400});
}

TEST_CASE("structs and references") {
    struct Box {
        int width;
        float height;
    };
    std::vector<long> result(1);
    const auto run = clinic::call("area", in("box", Box{3, 1}), in("other", Box{5, 2}), clinic::out("result", result));
    CHECK(result[0] == 15);
    CHECK(run.returned<Box>().height == 2);
}

TEST_CASE("vectors and strings") {
    const std::vector<char> text{'a', 'b', 'c'};
    CHECK(clinic::call("tools::reversed", in("text", text)).returned_vector<char>() ==
          std::vector<char>{'c', 'b', 'a'});
    std::vector<int> doubled(2);
    const auto run = clinic::call("append_sum", in("values", std::vector<int>{1, 2}), clinic::out("doubled", doubled));
    CHECK(run.returned_vector<long>() == std::vector<long>{1, 2, 3});
    CHECK(doubled == std::vector<int>{2, 4});
}

TEST_CASE("a provoked finding can be declared") {
    const auto run = clinic::call("allocate", in("bytes", 1 << 24), clinic::DeviceMemory{1 << 20},
                                  clinic::Allow{clinic::Kind::ApiError});
    CHECK(run.found(clinic::Kind::ApiError));
    CHECK(run.returned<int>() == 2);
    CHECK(clinic::call("allocate", in("bytes", 100)).bytes(clinic::CallKind::Allocate).value() == 100);
}

TEST_CASE("an exit can be allowed, and main can be called") {
    const auto left = clinic::call("give_up", clinic::AllowExit{});
    CHECK_FALSE(left.has_returned());
    CHECK(left.exit_code() == 7);
    CHECK(left.error_output() == "giving up\n");
    const auto whole = clinic::call_main();
    CHECK(whole.returned<int>() == 4);
    CHECK(whole.output() == "from main\n");
}

TEST_CASE("random whole numbers include both ends and nothing else") {
    const auto values = clinic::random_values<signed char>(200, -2, 2);
    CHECK(*std::min_element(values.begin(), values.end()) == -2);
    CHECK(*std::max_element(values.begin(), values.end()) == 2);
}
