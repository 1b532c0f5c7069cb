// Each program in corpus/counters has a .tsv beside it, with what Nsight Compute counted on a real GPU.
#include <fmt/core.h>

#include <map>

#include "marked_source.hpp"

namespace clinic::harness {
namespace {

/// Our rows for the kernels that docs/checking/counters.md lists as known differences.
const std::map<std::string, std::string> kDifferentRows = {
    {"takingTurnsUnsynced", "takingTurnsUnsynced\t32\t32\t0\t0"},
    {"square", "square\t8\t4\t0\t0"},
    {"accumulate", "accumulate\t40\t32\t0\t0"},
    {"pairs", "pairs\t4\t4\t0\t2"},
};

std::string row_of(const report::Launch& launch) {
    const report::Counters& counted = launch.work.value().counters;
    return fmt::format("{}\t{}\t{}\t{}\t{}", launch.name, counted.global_load_sectors, counted.global_store_sectors,
                       counted.shared_load_conflicts, counted.shared_store_conflicts);
}

}  // namespace

TEST_CASE("sectors and bank conflicts are those that Nsight Compute counts") {
    const auto programs = files_in(source_path("tests/corpus/counters"), ".cu");
    REQUIRE_FALSE(programs.empty());
    for (const auto& program : programs) {
        const Words rows = lines_of(std::filesystem::path(program).replace_extension(".tsv"));
        const Ran ran = run_file(program, {"--counters"});
        INFO(program.filename().string() << '\n' << ran.errors);
        REQUIRE(ran.report.passed);
        const std::vector<report::Launch>& launches = ran.report.activity.value().launches;
        REQUIRE(rows.size() == launches.size() + 1);
        for (std::size_t index = 0; index < launches.size(); ++index) {
            const auto different = kDifferentRows.find(launches[index].name);
            CHECK(row_of(launches[index]) == (different == kDifferentRows.end() ? rows[index + 1] : different->second));
        }
    }
}

}  // namespace clinic::harness
