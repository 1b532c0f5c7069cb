#include <sstream>

#include "build_source.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/installation.hpp"

using namespace clinic;
using toolchain::build_source;
using toolchain::complaint;

TEST_CASE("what nvcc refuses is refused, and its fix is clean") {
    for (const auto& file : harness::files_in(harness::source_path("tests/corpus/rejected"), ".cu")) {
        INFO(file);
        const harness::Ran refused = harness::run_file(file);
        CHECK(refused.report.outcome == report::Outcome::CompileError);
        REQUIRE(refused.findings().size() == 1);
        CHECK_CONTAINS(refused.findings().front(), "invalid-cuda");
        const harness::Ran fixed = harness::run_file(file, {"-DFIXED", "--leak-check"});
        CHECK(fixed.output == "OK\n");
        CHECK(fixed.report.findings.empty());
    }
}

TEST_CASE("each marked line has its finding, and no other line has one") {
    for (const auto& file : harness::files_in(harness::source_path("tests/corpus/rejected/marked"), ".cu")) {
        const std::string source = support::read_file(file).value_or("");
        const toolchain::Build build = build_source(source);
        auto finding = build.findings.begin();
        std::istringstream lines(source);
        int number = 0;
        for (std::string line; std::getline(lines, line);) {
            ++number;
            const std::string wanted(support::between(line + "\n", "// refused: ", "\n"));
            if (wanted.empty()) continue;
            INFO(file << ":" << number << " " << complaint(build));
            REQUIRE(finding != build.findings.end());
            CHECK(finding->place.line == number);
            CHECK(finding->severity == report::Severity::Error);
            CHECK_CONTAINS(finding->message + finding->cause, wanted);
            ++finding;
        }
        CHECK(finding == build.findings.end());
    }
}

TEST_CASE("a rule of CUDA is explained where the compiler would only complain") {
    const auto refusal = [](const std::string& statement) {
        const toolchain::Build build = build_source("__global__ void k(int n) {\n" + statement + "\n}\nint main() {}");
        CHECK_FALSE(build.problem);
        return complaint(build);
    };
    CHECK_CONTAINS(refusal("float row[n];"), "2: the size of the array `row` is not known");
    CHECK_CONTAINS(refusal("extern __shared__ int s[]; }\n__global__ void other() { extern __shared__ float s[];"),
                   "3: the extern __shared__ array `s` is declared with two");
    CHECK_CONTAINS(refusal("threadIdx.x += 1;"), "2: threadIdx, blockIdx, blockDim and gridDim can only be read");
}

TEST_CASE("a call that nvcc only warns about is a note") {
    const toolchain::Build build = build_source(R"(int host_only() { return 1; }
        __host__ __device__ int both(bool on_host) { return on_host ? host_only() : 0; }
        __global__ void k() { both(false); }
        int main() {})");
    CHECK(build.succeeded());
    REQUIRE(build.findings.size() == 1);
    CHECK(build.findings.front().severity == report::Severity::Note);
}

TEST_CASE("a forgotten __global__ is one mistake") {
    const toolchain::Build build =
        build_source("void k(int* p) { p[threadIdx.x] = 0; __syncthreads(); }\nint main() { k<<<1, 1>>>(0); }");
    CHECK(build.findings.size() == 1);
    CHECK_CONTAINS(complaint(build), "2: `k` is launched, but it is not a kernel");
}

TEST_CASE("the real nvcc is asked too, where it is installed") {
    if (!harness::needs_nvcc()) return;
    const support::TemporaryFolder folder;
    toolchain::BuildRequest request{.sources = {"host-function.cu"},
                                    .directory = harness::source_path("tests/corpus/rejected"),
                                    .output_folder = folder.path()};
    const std::optional<report::Finding> finding = toolchain::check_with_nvcc(request).objection;
    CHECK(finding.value_or(report::Finding{}).place == report::Place{"host-function.cu", 10});
    request.sources = {"../syntax/look-alikes.cu"};
    const toolchain::NvccOpinion opinion = toolchain::check_with_nvcc(request);
    CHECK_FALSE(opinion.objection);
    CHECK(opinion.trouble.empty());
}
