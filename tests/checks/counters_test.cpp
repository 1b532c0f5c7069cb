// Each program in corpus/counters has a .tsv beside it, with what Nsight Compute counted on a real GPU.
#include <fmt/core.h>

#include <map>

#include "clinic/support/words.hpp"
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

TEST_CASE("branches, bytes, arithmetic and occupancy are those that Nsight Compute counts") {
    // Ours, for the kernels that docs/checking/counters.md lists as known differences.
    const std::map<std::string, std::string> different = {{"unevenLoop", "384\t256\t96\t100\t6"},
                                                          {"nestedLoops", "1152\t128\t288\t50\t6"},
                                                          {"divides", "128\t128\t64\t50\t0"},
                                                          {"exponential", "128\t128\t0\t50\t0"}};
    const Words rows = lines_of(source_path("tests/corpus/counters/work/kernels.tsv"));
    const Ran ran = run_file(source_path("tests/corpus/counters/work/kernels.cu"), {"--counters"});
    const std::vector<report::Launch>& launches = ran.report.activity.value().launches;
    REQUIRE(rows.size() == launches.size() + 1);
    for (std::size_t index = 0; index < launches.size(); ++index) {
        const Words cells = support::split(rows[index + 1], '\t');
        const std::string recorded =
            fmt::format("{}\t{}\t{}\t{}\t{}", cells[1], cells[2], cells[3], cells[4], cells[6]);
        const report::KernelWork& work = launches[index].work.value();
        INFO(cells[0]);
        CHECK(launches[index].name == cells[0]);
        CHECK(fmt::format("{}\t{}\t{}\t{:.0f}\t{}", work.counters.global_load_bytes, work.counters.global_store_bytes,
                          work.float_operations, work.occupancy, work.counters.divergent_branches) ==
              (different.contains(cells[0]) ? different.at(cells[0]) : recorded));
    }
}

TEST_CASE("a branch is divergent when lanes that are there together part, and counts at its own line") {
    const Ran ran = run_source(R"(
__device__ int depth(int n) { return n <= 0 ? 0 : 1 + depth(n - 1); }
__global__ void k(int* out) {
    const int t = threadIdx.x;
    int v = min(t, 7) + abs(t - 9);
    for (int round = 0; round < 3; ++round) {
        if (t % 3 == round) {
            if (round == 1) ++v;
        }
    }
    switch (t % 2) {
        case 0:
        case 1: ++v;
    }
    switch (t % 4) {
        case 0: v += 2; break;
        case 1: v += 3; break;
        default: v += 4;
    }
    out[t] = v + depth(t % 3);
}
int main() {
    int* out;
    cudaMalloc(&out, 64 * sizeof(int));
    k<<<1, 64>>>(out);
    cudaFree(out);
})",
                               {"--counters"});
    REQUIRE(ran.report.passed);
    std::map<int, std::uint64_t> by_line;
    for (const report::LineCounters& line : ran.report.activity.value().launches.at(0).work.value().lines) {
        if (line.counters.divergent_branches != 0) by_line[line.place.line] = line.counters.divergent_branches;
    }
    CHECK(by_line == std::map<int, std::uint64_t>{{2, 4}, {7, 6}, {15, 2}});
}

TEST_CASE("a loop that is too long to keep is counted from its start") {
    const Ran ran = run_source(R"(
__global__ void k(int* out) {
    for (int i = 0; i < 300000; ++i) out[threadIdx.x * 8] = i;
}
int main() {
    int* out;
    cudaMalloc(&out, 128);
    k<<<1, 3>>>(out);
    cudaFree(out);
})",
                               {"--counters"});
    CHECK(ran.report.activity.value().launches.at(0).work.value().counters.global_store_sectors == 900000);
}

TEST_CASE("counting does not hide a hang") {
    const Ran ran = run_source(R"(
__device__ volatile int flag;
__global__ void k() {
    while (flag == 0) {}
}
int main() {
    k<<<1, 2>>>();
    cudaDeviceSynchronize();
})",
                               {"--counters"});
    CHECK(ran.findings() == Words{"hang:4"});
}

}  // namespace clinic::harness
