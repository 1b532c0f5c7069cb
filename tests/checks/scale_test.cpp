// Large launches, and the switches that change how a program is run.
#include "marked_source.hpp"

namespace clinic::harness {

TEST_CASE("a million threads that make one mistake give one finding") {
    const Ran ran = run_source(R"(
__global__ void copy(const int* in, int* out) { out[blockIdx.x * 256 + threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x]; }
__global__ void count(int* total) { *total += 1; }
int main() {
    int *in, *out;
    cudaMalloc(&in, 4 << 20);
    cudaMalloc(&out, 4 << 20);
    copy<<<4096, 256>>>(in, out);
    count<<<4096, 256>>>(out);
    return cudaDeviceReset();
})");
    REQUIRE(ran.findings() == Words{"uninitialized:2", "race:3"});
    CHECK(ran.report.findings[0].count == 1 << 20);
    CHECK(ran.report.findings[1].count == (1 << 20) - 1);
}

TEST_CASE("no reader is forgotten when thousands of elements each have many") {
    // The last block overwrites an element that three threads read long before.
    const std::string source = R"(
__device__ int done;
__global__ void smooth(int* data, int* out, int readers_waited_for) {
    int i = blockIdx.x * 256 + threadIdx.x;
    out[i] = data[i] + data[i + 1] + data[i + 2];
    ORDER;
    if (i < readers_waited_for) atomicAdd(&done, 1);
    if (i == 64 * 256 - 1) {
        while (atomicAdd(&done, 0) < readers_waited_for) {}
        __threadfence();
        data[2] = 1;
    }
}
int main() {
    int* data;
    cudaMalloc(&data, 1 << 20);
    cudaMemset(data, 0, 1 << 20);
    smooth<<<64, 256>>>(data, data + (1 << 17), READERS);
    return cudaFree(data);
})";
    CHECK(run_source(source, {"-DORDER=__threadfence()", "-DREADERS=3"}).findings().empty());
    CHECK(run_source(source, {"-DORDER=__threadfence()", "-DREADERS=2"}).findings() == Words{"race:11"});
    CHECK(run_source(source, {"-DORDER=__syncwarp()", "-DREADERS=3"}).findings() == Words{"race:11"});
}

TEST_CASE("with the checks off, blocks that run side by side give the same answers") {
    for (const auto& file : files_in(source_path("bench/checker-speed"), ".cu")) {
        const Ran ran = run_file(file, {"--no-checks"});
        INFO(file << ran.errors);
        CHECK(ran.output == "OK\n");
        CHECK(ran.report.passed);
    }
}

TEST_CASE("a loop with fences costs no more memory for running longer, and is still judged rightly at its end") {
    const std::string source = R"(
#include <sys/resource.h>
__device__ int lock, total;
__global__ void add(int turns, bool ends_unlocked) {
    for (int turn = 0; turn < turns; ++turn) {
        while (atomicCAS(&lock, 0, 1) != 0) {}
        __threadfence();
        ++total;
        __threadfence();
        atomicExch(&lock, 0);
        __syncthreads();
    }
    if (ends_unlocked) ++total;
}
int main() {
    add<<<1, 32>>>(TURNS, ENDS_UNLOCKED);
    cudaDeviceSynchronize();
    rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%ld", used.ru_maxrss);
})";
    const Ran shorter = run_source(source, {"-DTURNS=2000", "-DENDS_UNLOCKED=false"});
    const Ran longer = run_source(source, {"-DTURNS=20000", "-DENDS_UNLOCKED=false"});
    CHECK(longer.findings().empty());
    CHECK(std::stol(longer.output) < 2 * std::stol(shorter.output));
    CHECK(run_source(source, {"-DTURNS=2000", "-DENDS_UNLOCKED=true"}).findings() == Words{"race:13"});
}

TEST_CASE("a kind can be turned off or down") {
    const auto file = source_path("tests/corpus/bugs/kernel-cheapest-flight.cu");
    const Ran off = run_file(file, {"--ignore", "race"});
    CHECK(off.report.findings.empty());
    // Lanes take turns at volatile accesses, so the old warp-synchronous code gives the taught answer.
    CHECK(off.output == "OK\n");

    const Ran down = run_file(file, {"--note", "race"});
    CHECK(down.findings(report::Severity::Note).size() == 1);
    CHECK(down.report.passed);
}

TEST_CASE("an allocation past the device's memory fails as it does on a GPU") {
    const Ran ran = run_source(R"(
#include <cstdio>
int main() {
    char *fits, *too_much;
    printf("%d ", cudaMalloc(&fits, 3 << 20));
    printf("%d ", cudaMalloc(&too_much, 2 << 20));
    cudaFree(fits);
    printf("%d", cudaMalloc(&fits, 4 << 20));
})",
                               {"--device-memory", "4M"});
    CHECK(ran.output == "0 2 0");
    CHECK(ran.findings() == Words{"api-error:6"});
}

}  // namespace clinic::harness
