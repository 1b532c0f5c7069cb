#include "clinic/testing/lesson.hpp"

TEST_CASE("the note has exactly the right length") {
    struct Note {
        unsigned rate, microseconds;
    };
    // The last one ends a hair before a sample is due, so a rounded product gives one too many.
    for (const Note note :
         {Note{48000, 100000}, Note{8000, 125}, Note{48000, 9000}, Note{22050, 400020}, Note{44101, 106891}}) {
        const std::size_t count = std::uint64_t{note.rate} * note.microseconds / 1000000;
        const int period = clinic::random_value<int>(20, 200);
        const auto wave = clinic::random_values<short>(period, -30000, 30000);
        std::vector<short> sound(count), expected(count);
        for (std::size_t i = 0; i < count; ++i) expected[i] = wave[i % period];

        const auto run = clinic::call("loop_wave", clinic::in("wave", wave), clinic::in("period", period),
                                      clinic::in("rate", note.rate), clinic::in("microseconds", note.microseconds),
                                      clinic::out("sound", sound));

        run.expect_equal("loop_wave(...)", run.returned<std::size_t>(), count);
        run.expect_equal("sound", sound, expected);
        run.expect_on_device(count > 1 ? 32 : 1, count * sizeof(short));
    }
}
