#include "clinic/support/support.hpp"

using namespace clinic;

TEST_CASE("each program of the syntax corpus prints OK and draws no finding") {
    for (const auto& file : support::files_in(support::source_path("tests/corpus/syntax"), ".cu")) {
        const support::Ran ran = support::run_file(file, {"--leak-check"});
        INFO(file << "\n" << ran.errors);
        CHECK(ran.output == "OK\n");
        CHECK(ran.report.findings.empty());
    }
}

TEST_CASE("clang++ builds them too") {
    if (!toolchain::find_program("clang++")) {
        WARN("clang++ is not installed");
        return;
    }
    for (const char* name : {"look-alikes.cu", "storage.cu", "two-sides.cu"}) {
        const support::Ran ran =
            support::run_file(support::source_path("tests/corpus/syntax") / name, {}, {"CLINIC_CXX=clang++"});
        INFO(name << "\n" << ran.errors);
        CHECK(ran.output == "OK\n");
        CHECK(ran.report.findings.empty());
    }
    const support::Ran refused = support::run_source("int main() {\n\n__syncthreads();\n}", {}, {"CLINIC_CXX=clang++"});
    CHECK(refused.findings() == support::Words{"invalid-cuda:3"});
}

TEST_CASE("a macro of the user's may have a name that our headers use") {
    CHECK(support::run_source("int main() { return T + value; }", {"-DT=2", "-Dvalue"}).report.exit_code == 3);
}
