#include "clinic/testing/lesson.hpp"

TEST_CASE("the frame is inverted, and nothing else is written") {
    for (const auto& [width, height] : {std::pair{500, 4}, {1, 1}, {37, 21}, {700, 10}}) {
        auto frame = clinic::random_values<unsigned char>(width * height, 0, 255);
        auto expected = frame;
        for (auto& pixel : expected) pixel = 255 - pixel;

        const auto run = clinic::call("make_negative", clinic::inout("frame", frame), clinic::in("width", width),
                                      clinic::in("height", height));

        run.expect_equal("frame", frame, expected);
        run.expect_on_device(std::min(height, 32), frame.size());
    }
}
