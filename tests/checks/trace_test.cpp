// What the picture that steps through a run is given.
#include <fmt/core.h>

#include "checked_program.hpp"
#include "clinic/support/files.hpp"

namespace clinic::harness {
namespace {

constexpr std::string_view kProgram = R"(#include <cstdlib>
__global__ void shift(int* data, int* count) {
    __shared__ int tile[2][2];
    const int t = threadIdx.x;
    tile[t / 2][t % 2] = data[blockIdx.x * 4 + t];
    __syncthreads();
    if (t == 3) data[blockIdx.x * 4 + t + 1] = tile[0][1];
    if (t == 2) atomicAdd(count, 1);
}
__global__ void repeat(int* data, int rounds) {
    for (int i = 0; i < rounds; ++i) data[0] = i;
}
int main() {
    int *numbers, *count;
    cudaMalloc(&numbers, 8 * sizeof(int));
    cudaMalloc(&count, sizeof(int));
    cudaMemset(numbers, 0, 8 * sizeof(int));
    cudaMemset(count, 0, sizeof(int));
    repeat<<<1, 1>>>(numbers, 70000);
    shift<<<2, 4>>>(numbers, count);
    cudaDeviceSynchronize();
}
)";

std::string described(const report::Trace& trace, const report::TracedAccess& access) {
    const report::TracedArray& array = trace.arrays.at(access.array);
    const std::array verbs{"reads", "writes", "updates"};
    return fmt::format("step {}, line {}: {} {} {}[{}]", access.barriers, trace.places.at(access.place).line,
                       access.thread, verbs.at(static_cast<std::size_t>(access.kind)), array.name,
                       access.offset / array.element_bytes);
}

}  // namespace

TEST_CASE("a trace has the accesses of one block, stray ones too, and says when it is cut") {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "program.cu", kProgram);
    const CheckedProgram program(folder.path() / "program.cu");
    const auto traced = [&](report::TraceTarget target) {
        return program.run({}, {.trace = target}).seen.trace.value();
    };

    const report::Trace trace = traced({.launch = 1, .block = 1});
    Words accesses;
    for (const report::TracedAccess& access : trace.accesses) {
        if (access.thread >= 2) accesses.push_back(described(trace, access));
    }
    std::sort(accesses.begin(), accesses.end());
    CHECK(accesses == Words{"step 0, line 5: 2 reads numbers[6]", "step 0, line 5: 2 writes tile[2]",
                            "step 0, line 5: 3 reads numbers[7]", "step 0, line 5: 3 writes tile[3]",
                            "step 1, line 7: 3 reads tile[1]", "step 1, line 7: 3 writes numbers[8]",
                            "step 1, line 8: 2 updates count[0]"});
    REQUIRE(trace.barriers.size() == 1);
    CHECK(trace.barriers[0].line == 6);
    CHECK(trace.arrays.at(1).shared);
    CHECK(trace.arrays.at(1).row_elements == 2);
    CHECK(trace.launches.at(0).name == "repeat");
    CHECK_FALSE(trace.is_cut);

    const report::Trace endless = traced({});
    CHECK(endless.is_cut);
    CHECK(endless.accesses.size() == report::kMaxTracedAccesses);
    CHECK(traced({.launch = 2}).accesses.empty());
    CHECK_FALSE(program.run({}).seen.trace);
}

}  // namespace clinic::harness
