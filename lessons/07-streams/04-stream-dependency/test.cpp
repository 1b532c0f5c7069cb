#include "clinic/testing/lesson.hpp"

namespace {

void expect_side_by_side(const clinic::Run& run) {
    bool overlaps = false, waited_for_all = false;
    std::uint64_t busy_stream = 0;
    for (const auto& call : run.activity()->calls) {
        if (call.kind == clinic::CallKind::Wait && call.name != "cudaStreamWaitEvent") {
            waited_for_all |= busy_stream != 0 && call.name == "cudaDeviceSynchronize";
            if (call.unawaited_kernels == 0) busy_stream = 0;
        }
        if (call.kind != clinic::CallKind::Launch) continue;
        run.expect(!waited_for_all,
                   "The host waits for the whole device between two launches. Wait only for the work that is needed.");
        overlaps |= busy_stream != 0 && call.stream != 0 && call.stream != busy_stream;
        busy_stream = call.stream;
    }
    run.expect(overlaps,
               "The two directions no longer run side by side. Keep them in two streams, with no wait in between.");
}

}  // namespace

TEST_CASE("both directions reach the result") {
    for (const auto& [width, height] : {std::pair{7, 5}, {1, 1}, {50, 23}}) {
        const int n = width * height;
        const auto image = clinic::random_values<int>(n, 0, 255);
        std::vector<int> edges(n), expected(n);
        for (int i = 0; i < n; ++i) {
            if (i % width + 1 < width) expected[i] += std::abs(image[i + 1] - image[i]);
            if (i + width < n) expected[i] += std::abs(image[i + width] - image[i]);
        }

        const auto run = clinic::call("find_edges", clinic::in("image", image), clinic::out("edges", edges),
                                      clinic::in("width", width), clinic::in("height", height));

        run.expect_equal("edges", edges, expected);
        if (n > 1) run.expect_on_device(32, n * sizeof(int));
        if (run.activity() != nullptr) expect_side_by_side(run);
    }
}
