#include "clinic/testing/lesson.hpp"

namespace {

bool uses_several_blocks(const clinic::report::Launch& launch) {
    const auto working_threads = launch.work ? launch.work->working_threads : launch.threads();
    return working_threads > launch.threads() / launch.blocks();
}

}  // namespace

TEST_CASE("the offset is taken off each sample once") {
    std::vector<int> sizes = {300, 1, 5000, 270001};
    for (std::size_t turn = 0; turn < sizes.size(); ++turn) {
        const int n = sizes[turn];
        const int offset = clinic::random_value<int>(100, 900);
        auto samples = clinic::random_values<int>(n, 0, 4095);
        auto expected = samples;
        for (int& sample : expected) sample -= offset;

        const auto run = clinic::call("remove_offset", clinic::inout("samples", samples), clinic::in("n", n),
                                      clinic::in("offset", offset));

        run.expect_equal("samples", samples, expected);
        run.expect_on_device(std::min(n / 8, 32), n * sizeof(int));
        if (const auto larger = n == 1 ? run.size_beyond_grid(sizes.back()) : std::nullopt) sizes.push_back(*larger);
        if (n < 100000 || run.activity() == nullptr) continue;
        const auto& launches = run.activity()->launches;
        run.expect(std::any_of(launches.begin(), launches.end(), uses_several_blocks),
                   "One block did all the work. A long recording must be shared among several.");
    }
}
