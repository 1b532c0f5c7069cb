#include "clinic/testing/lesson.hpp"

TEST_CASE("the text is shifted, and nothing else is touched") {
    for (int length : {18, 1, 256, 2500}) {
        const int places = clinic::random_value<int>(1, 25);
        auto text = clinic::random_values<char>(length, 'Z', 'z');
        auto expected = text;
        for (char& letter : expected) {
            if (letter >= 'a') letter = static_cast<char>('a' + (letter - 'a' + places) % 26);
        }

        const auto run = clinic::call("caesar_shift", clinic::inout("text", text), clinic::in("length", length),
                                      clinic::in("places", places));

        run.expect_equal("text", text, expected);
        run.expect_on_device(std::min(length / 8, 32), length);
        clinic::expect_shared_blocks(run);
        if (run.activity() == nullptr) continue;
        for (const auto& launch : run.activity()->launches) {
            run.expect(!launch.work || launch.work->working_threads <= text.size(),
                       "More threads touched memory than there are characters. Spare room hides the bug.");
        }
    }
}
