#include "build_source.hpp"

using namespace clinic;
using toolchain::build_source;
using toolchain::complaint;

namespace {

/// The statement is line 3, in a kernel or in main.
toolchain::Build build_statement(const std::string& statement, bool in_kernel = false) {
    const std::string rest = "\n" + statement + "\n}\n";
    return build_source("__global__ void k(int* p) { __shared__ int s[2]; int a[2];\n" +
                        (in_kernel ? rest + "int main() {}" : "} int main() { int* p = 0;" + rest));
}

void check_outcome(const toolchain::Build& build, report::Outcome outcome, const std::string& expected) {
    CHECK_CONTAINS(complaint(build), expected);
    CHECK_FALSE(harness::contains(complaint(build), "__clinic"));
    CHECK(build.outcome == outcome);
}

void check_error(const toolchain::Build& build, const std::string& expected) {
    check_outcome(build, report::Outcome::CompileError, expected);
}
void check_unsupported(const toolchain::Build& build, const std::string& expected) {
    check_outcome(build, report::Outcome::Unsupported, expected);
}

}  // namespace

TEST_CASE("the first error is at the user's line, with nothing of the translation") {
    check_error(build_statement("s = a; also wrong;", true), "3: ");
    check_error(build_statement("__shared__ int t[2] t[0] = 1;", true), "3: expected");
    check_error(build_statement("k<<<1, 1>>>(1.5);"), "3: ");
    check_error(build_statement("k<<<1, 1, 0, 0, 0>>>(p);"), "3: a launch takes");
    check_error(build_statement("k<<<1, 1>>(p);"), "3: this is not a complete kernel launch");
    check_error(build_statement("k<<1, 1>>>(p);"), "3: this is not a complete kernel launch");
    check_error(build_statement("k<<<1>>>(p);"), "3: this is not a complete kernel launch");
    check_error(build_source("#include <algorithm>\nstruct S {} s[2];\nint main() { std::sort(s, s + 2); }"), "3: ");
}

TEST_CASE("a brace left open is not blamed on the appended text") {
    const toolchain::Build build = build_source("void f() {\nif (true) {\n}\n", {.appended_text = "namespace stub {}"});
    CHECK(build.problem.value_or(report::Problem{}).place.file == "program.cu");
    const toolchain::Build stub = build_source("void f() {}", {.appended_text = "int x = g();"});
    CHECK(stub.problem.value_or(report::Problem{}).place.file == toolchain::kAppendedFile);
}

TEST_CASE("the linker's errors are told in words") {
    check_error(build_source("void later();\nint main() {\nlater();\n}"),
                "3: `later()` is declared and used, but never defined");
    check_error(build_source(""), "no `main`");
}

TEST_CASE("real CUDA that we lack is unsupported by name, and a slip is the user's") {
    check_unsupported(build_source("#include <cufft.h>"), "1: the CPU back end does not support <cufft.h> (cuFFT)");
    check_unsupported(build_statement("cuInit(0);"), "the driver API");
    check_unsupported(build_statement("cudaImportExternalMemory(0, 0);"),
                      "3: the CPU back end does not support `cudaImportExternalMemory`");
    check_unsupported(build_source("#include <cutlass/cutlass.h>"), "CUTLASS");
    check_unsupported(build_statement("cudaDeviceProp d; d.luid;"), "`luid`");
    check_unsupported(build_source("extern \"C\" void glFlush();\nint main() { glFlush(); }"), "`glFlush` (graphics)");
    check_unsupported(build_source("#include <cooperative_groups.h>\nnamespace cg = cooperative_groups;\n"
                                   "__global__ void k() { cg::this_cluster(); }"),
                      "this_cluster`");
    check_error(build_statement("cudaDeviceProp d; d.nmae;"), "nmae");
    check_error(build_statement("cudaMaloc(&p, 4);"), "cudaMaloc");
    check_error(build_statement("__half h;", true), "__half");
    check_error(build_source("#include <cuda_runtim.h>"), "cuda_runtim.h");
}

TEST_CASE("clusters are unsupported wherever the attribute stands") {
    const std::string head = GENERATE("__global__ void __cluster_dims__(2, 1, 1)",
                                      "__global__ __cluster_dims__(2) void", "__cluster_dims__(2, 2) __global__ void");
    const harness::Ran ran = harness::run_source(head + " k() {}\nint main() {}");
    INFO(head);
    CHECK(ran.report.outcome == report::Outcome::Unsupported);
    CHECK_CONTAINS(ran.errors, "(clusters)");
}

TEST_CASE("what we lack stops a program only once it is reached") {
    const auto [statement, name] = GENERATE(table<std::string, std::string>({
        {"k<<<1, 1>>>(true); cudaDeviceSynchronize();", "the PTX instruction `wgmma.fence.sync.aligned`"},
        {"cublasSgetrfBatched(blas, 1, nullptr, 1, nullptr, nullptr, 1);", "`cublasSgetrfBatched`"},
        {"cudaGraphDebugDotPrint(nullptr, \"graph.dot\", 0);", "`cudaGraphDebugDotPrint`"},
    }));
    const std::string source = R"(#include <cublasLt.h>
        __global__ void k(bool is_reached) { if (is_reached) asm("wgmma.fence.sync.aligned;"); }
        int main() { cublasHandle_t blas; cublasCreate(&blas); k<<<1, 1>>>(false); if (REACHED) { )" +
                               statement + " } }";
    CHECK(harness::run_source(source, {"-DREACHED=0"}).exit_code == 0);
    const harness::Ran ran = harness::run_source(source, {"-DREACHED=1"});
    CHECK(ran.report.outcome == report::Outcome::Unsupported);
    CHECK_CONTAINS(ran.report.problem.value_or(report::Problem{}).message, name);
}

TEST_CASE("a pasted character is named") {
    check_error(build_statement("puts(\u201Chi\u201D);"), "3: this line has a curly double quote");
    check_error(build_statement("\uFB02oat x;"), "3: this line has a ligature");
    check_error(build_statement("int\u00A0x;"), "3: this line has a no-break space");
    check_error(build_source("// \u201Cfine here\u201D\n#define END \uFF1B\nint main() { return 0 END }"),
                "2: this line has a full-width character");
}

TEST_CASE("a source past the limits is refused at once") {
    check_error(build_source(std::string(std::size_t{9} << 20, ' ')), "larger than 8 MiB");
    check_error(build_source("int x = " + std::string(100000, '(')), "nested more than 256 deep");
    check_error(build_source(std::string("\177ELF\2\1\1\0\0", 9)), "not text");
}
