#include "clinic/testing/lesson.hpp"

namespace {

clinic::Run subtract_and_compare(int width, int height) {
    const int n = width * height;
    auto photo = clinic::random_values<float>(n, 0, 1000);
    const auto dark = clinic::random_values<float>(n, 0, 100);
    std::vector<float> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = std::max(photo[i] - dark[i], 0.0f);

    auto run = clinic::call("subtract_dark_frame", clinic::inout("photo", photo), clinic::in("dark", dark),
                            clinic::in("width", width), clinic::in("height", height));

    run.expect_close("photo", photo, expected);
    run.expect_on_device(std::min(n, 32), n * sizeof(float));
    return run;
}

}  // namespace

TEST_CASE("the dark frame is subtracted") {
    subtract_and_compare(1, 1);
    subtract_and_compare(75, 13);
    subtract_and_compare(13, 75);
}

TEST_CASE("neighbouring threads use neighbouring pixels") {
    const std::uint64_t image_sectors = sizeof(float) * 128 * 64 / 32;
    const auto run = subtract_and_compare(128, 64);
    run.expect_at_most(&clinic::Counters::global_load_sectors, 3 * image_sectors);
    run.expect_at_most(&clinic::Counters::global_store_sectors, image_sectors * 3 / 2);
    run.expect_at_least(&clinic::Counters::global_store_sectors, image_sectors / 2);
}
