#include <sstream>

#include "clinic/harness/harness.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/nvcc_command.hpp"
#include "clinic_nvcc/options.hpp"

using namespace clinic;

namespace {

struct CourseCopy {
    CourseCopy() {
        std::filesystem::copy(harness::source_path("docs/sample-course"), path,
                              std::filesystem::copy_options::recursive);
    }

    support::ProcessResult run(const harness::Words& arguments) const {
        support::ProcessResult result =
            support::run_process({.arguments = arguments, .directory = path, .environment = {"MAKEFLAGS="}});
        result.output += result.errors;
        return result;
    }

    support::TemporaryFolder folder;
    std::filesystem::path path = folder.path() / "course";
};

}  // namespace

TEST_CASE("a course's own Makefile builds checked programs") {
    const CourseCopy course;
    const std::string nvcc = "NVCC=" + harness::built_program("clinic-nvcc").string();
    CHECK_CONTAINS(course.run({"make", nvcc, "test"}).output, "The counts are right.");
    CHECK(support::read_file(course.path / "bins.d") == "bins.o: bins.cu include/histogram.h\ninclude/histogram.h:\n");

    std::filesystem::remove(course.path / "histogram.o");
    const support::ProcessResult buggy = course.run({"make", nvcc, "EXTRA=-DWITH_BUG", "test"});
    CHECK_FALSE(buggy.succeeded());
    CHECK_CONTAINS(buggy.output, "histogram.cu:7: error:");
    CHECK_CONTAINS(buggy.output, "[race]");
}

TEST_CASE("a course's CMake project is checked through the package") {
    const CourseCopy course;
    for (const harness::Words& step :
         {harness::Words{"cmake", "-S.", "-Bbuild", "-DCMAKE_PREFIX_PATH=" + toolchain::installation().prefix.string()},
          harness::Words{"cmake", "--build", "build"},
          harness::Words{"ctest", "--test-dir", "build", "--no-tests=error"}}) {
        const support::ProcessResult result = course.run(step);
        INFO(result.output);
        REQUIRE(result.succeeded());
    }
}

TEST_CASE("nvcc's options are read in each of their spellings") {
    const toolchain::NvccOptions options = toolchain::read_nvcc_options(support::split(
        "-arch sm_80 -arch=sm_90 -O3 -G --std=c++11 -DA=1 -D B -DC -UC -I a,b -Ic -lcublas -rdc=true -x cu "
        "-Xcompiler=-O3,-fopenmp --expt-relaxed-constexpr main.cpp extra.o -o out -lineinfo -m64 -g3 -funroll-loops "
        "--fmad false",
        ' '));
    CHECK(options.request.definitions == harness::Words{"A=1", "B"});
    CHECK(options.request.include_folders == harness::Words{"a", "b", "c"});
    CHECK(options.request.libraries == harness::Words{"cublas"});
    CHECK(options.request.compile_flags == harness::Words{"-fopenmp"});
    CHECK(options.request.nvcc_options ==
          harness::Words{"-G", "-std=c++14", "-rdc=true", "-x=cu", "--expt-relaxed-constexpr", "--fmad=false"});
    CHECK(options.output == "out");
    REQUIRE(options.units.size() == 2);
    CHECK(options.units[0].language == toolchain::Language::Cuda);
    CHECK(options.units[0].relaxed_constexpr);
    CHECK(options.units[1].language == toolchain::Language::Object);
}

TEST_CASE("a command that cannot be carried out says why") {
    const auto refusal = [](const harness::Words& arguments) {
        std::ostringstream said;
        CHECK(toolchain::run_nvcc_command(arguments, said, said) == 2);
        return said.str();
    };
    const CourseCopy course;
    const std::string source = course.path / "bins.cu";
    CHECK_CONTAINS(refusal({}), "no input files");
    CHECK_CONTAINS(refusal({"absent.cu"}), "no file absent.cu");
    CHECK_CONTAINS(refusal({source, "-o"}), "needs a value");
    CHECK_CONTAINS(refusal({source, "-ptx"}), "needs the real nvcc");
    CHECK_CONTAINS(refusal({source, "--frobnicate"}), "unknown option");
    CHECK_CONTAINS(refusal({source, "-c", "-o", source}), "would overwrite");
}
