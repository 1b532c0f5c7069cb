#include "clinic/testing/lesson.hpp"

TEST_CASE("a section may start anywhere") {
    struct Section {
        int length, first, count;
    };
    for (const auto& [length, first, count] :
         {Section{40, 9, 18}, {1, 0, 1}, {40, 8, 19}, {3000, 2, 2990}, {3000, 1003, 1997}}) {
        const float gain = clinic::random_value<float>(0.2, 0.8);
        auto track = clinic::random_values<float>(length, -1, 1);
        auto expected = track;
        for (int i = first; i < first + count; ++i) expected[i] *= gain;

        const auto run = clinic::call("section_gain", clinic::inout("track", track), clinic::in("length", length),
                                      clinic::in("first", first), clinic::in("count", count), clinic::in("gain", gain));

        run.expect_close("track", track, expected);
        // A fix may leave the few samples outside whole groups to the host.
        if (count > 1000) run.expect_on_device(32, (count - 8) * sizeof(float));
    }
}
