#include "clinic/testing/lesson.hpp"

TEST_CASE("the frames are added, and all memory is given back") {
    for (const auto& [count, pixels] : {std::pair{4, 300}, {1, 1}, {7, 1500}}) {
        const auto frames = clinic::random_values<unsigned char>(count * pixels, 0, 255);
        std::vector<int> total(pixels), expected(pixels);
        for (int i = 0; i < count * pixels; ++i) expected[i % pixels] += frames[i];

        const auto run = clinic::call("stack_frames", clinic::in("frames", frames), clinic::in("count", count),
                                      clinic::in("pixels", pixels), clinic::out("total", total));

        run.expect_equal("total", total, expected);
        run.expect_on_device(std::min(pixels / 8, 32), pixels * sizeof(int));
        if (run.activity() == nullptr) continue;
        for (const auto& call : run.activity()->calls) {
            run.expect(call.name != "cudaDeviceReset",
                       "cudaDeviceReset also destroys the memory that the rest of the program is using.");
        }
    }
}
