#include "clinic/harness/harness.hpp"

using namespace clinic;

TEST_CASE("each program of the syntax corpus prints OK and draws no finding") {
    for (const auto& file : harness::files_in(harness::source_path("tests/corpus/syntax"), ".cu")) {
        const harness::Ran ran = harness::run_file(file, {"--leak-check"});
        INFO(file << "\n" << ran.errors);
        CHECK(ran.output == "OK\n");
        CHECK(ran.report.findings.empty());
    }
}

TEST_CASE("a kernel launches one that another file defines") {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "child.cu", "__global__ void child(int* out) { *out = 5; }");
    support::write_file(folder.path() / "main.cu", R"(__global__ void child(int*);
        __global__ void parent(int* out) { child<<<1, 1>>>(out); }
        int main() {
            int* out;
            cudaMallocManaged(&out, 4);
            parent<<<1, 1>>>(out);
            cudaDeviceSynchronize();
            printf("%d", *out);
        })");
    CHECK(harness::run_clinic({"run", "main.cu", "child.cu", "-rdc=true"}, folder.path()).output == "5");
}

TEST_CASE("a compiler that is not our Clang is refused, with the way out") {
    const auto ran =
        harness::run_clinic({"run", harness::source_path("tests/corpus/syntax/storage.cu")}, {}, {"CLINIC_CXX=g++"});
    CHECK(ran.exit_code == 2);
    CHECK_CONTAINS(ran.errors, "Unset CLINIC_CXX");
}

TEST_CASE("a __shared__ object's constructor is skipped, and is still not the host's") {
    const std::string shared = R"(struct Sum { int total; __device__ Sum() : total(__popc(7)) {} };
        template <class T> __global__ void k(int* out) { __shared__ T sums[2]; sums[1] = T(); *out = sums[1].total; }
        int main() { int* out; cudaMallocManaged(&out, 4); k<Sum><<<1, 1>>>(out); cudaDeviceSynchronize();
    )";
    CHECK(harness::run_source(shared + "return *out; }").report.exit_code == 3);
    CHECK(harness::run_source(shared + "Sum on_host; }").findings().back() == "invalid-cuda:4");
    const std::string on_host = "struct Sum { int total; __device__ Sum() : total(3) {} };\nint main() { Sum sum; }";
    CHECK(harness::run_source(on_host).findings() == harness::Words{"invalid-cuda:2"});
}

TEST_CASE("a macro of the user's may have a name that our headers use") {
    CHECK(harness::run_source("int main() { return T + value; }", {"-DT=2", "-Dvalue"}).report.exit_code == 3);
}

TEST_CASE("a program that C++17 broke builds when an older standard is asked for") {
    constexpr std::string_view kOld =
        "__global__ void k() {}\nint f() throw(int) { return 3; }\n"
        "int main() { k<<<1, 1>>>(); return f(); }";
    CHECK(harness::run_source(kOld, {"-std=c++11"}).report.exit_code == 3);
    CHECK(harness::run_source(kOld).report.outcome == report::Outcome::CompileError);
}
