#include "clinic/testing/lesson.hpp"

TEST_CASE("the text is put into capitals, and its memory is freed once") {
    for (int length : {12, 1, 300, 2000}) {
        auto text = clinic::random_values<char>(length, 'A', '~');
        text.back() = 'z';
        auto expected = text;
        for (char& letter : expected) {
            if (letter >= 'a' && letter <= 'z') letter += 'A' - 'a';
        }

        const auto run = clinic::call("upper_case", clinic::inout("text", text), clinic::in("length", length));

        run.expect_equal("text", text, expected);
        run.expect_on_device(std::min(length / 8, 32), length);
    }
}
