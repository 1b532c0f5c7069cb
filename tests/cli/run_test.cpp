#include "clinic/harness/harness.hpp"

namespace clinic::harness {
namespace {

constexpr const char* kOverrun = R"(#include <cstdio>
__global__ void mark(int* marks) {
    int slot = threadIdx.x + 1;
    marks[slot] = 1;
}
int main(int count, char**) {
    int* marks;
    cudaMalloc(&marks, 8 * sizeof(int));
    mark<<<1, 8>>>(marks);
    cudaDeviceSynchronize();
    if (count > 1) puts("spinning"), fflush(stdout);
    for (volatile int spins = 0; count > 1;) spins = 1;
}
)";

support::ProcessResult run_script(const std::string& script, const std::filesystem::path& folder) {
    return support::run_process(
        {.arguments = {"bash", "-c", script, built_program("clinic")}, .directory = folder, .timeout_seconds = 300});
}

TEST_CASE("input, output, arguments and macros pass through, and the program's status counts") {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "headers/twice.h", "int twice(int);\n");
    support::write_file(folder.path() / "twice.cpp", "int twice(int x) { return FACTOR * x; }\n");
    support::write_file(folder.path() / "main.cu", R"(#include <cstdio>
#include "twice.h"
int main(int, char** words) { int x; scanf("%d", &x); printf("%d %s %s", twice(x), words[1], words[2]); return 3; }
)");
    const auto ran =
        run_script("echo 21 | \"$0\" run -DFACTOR=2 main.cu -Iheaders twice.cpp -- --help 'a b'", folder.path());
    CHECK(ran.output == "42 --help a b");
    CHECK_CONTAINS(ran.errors, "main.cu ended with status 3");
    CHECK(ran.exit_code == 1);
}

TEST_CASE("kinds can be turned up, down and off") {
    const Ran strict = run_source(kOverrun, {"--leak-check"});
    CHECK(strict.findings() == Words{"out-of-bounds:4", "leak:8"});
    CHECK(strict.exit_code == 1);
    const Ran lenient = run_source(kOverrun, {"--note", "out-of-bounds", "--ignore", "leak,race"});
    CHECK(lenient.findings(report::Severity::Note) == Words{"out-of-bounds:4"});
    CHECK(lenient.exit_code == 0);
}

TEST_CASE("a time-out says where the program was, and keeps the findings") {
    const Ran ran = run_source(kOverrun, {"--timeout", "2", "--", "spin"});
    CHECK(ran.report.outcome == report::Outcome::Timeout);
    CHECK(ran.report.problem.value().place.line == 12);
    CHECK(ran.findings() == Words{"out-of-bounds:4"});
    CHECK(ran.exit_code == 1);
}

TEST_CASE("an interrupt prints the findings so far") {
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "program.cu", kOverrun);
    const auto ran = run_script(R"(mkfifo out; "$0" run program.cu -- spin >out & read -r <out; kill -INT $!; wait $!)",
                                folder.path());
    CHECK_CONTAINS(ran.errors, "[out-of-bounds]");
    CHECK_CONTAINS(ran.errors, "interrupted");
    CHECK(ran.exit_code == 1);
}

TEST_CASE("the debugger stops in the faulty thread, with its variables") {
    if (!harness::needs_program("gdb")) return;
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "program.cu", kOverrun);
    const auto program =
        run_clinic({"debug", "program.cu", "--ex", "print threadIdx.x", "--ex", "print slot"}, folder.path());
    CHECK_CONTAINS(program.output, "at program.cu:4\n");
    CHECK_CONTAINS(program.output, "$1 = 7\n$2 = 8\n");

    const std::string file = source_path("lessons/01-copies/01-byte-count/vector_add.cu");
    const auto lesson =
        run_clinic({"debug", "byte-count", "--file", file, "--ex", "print threadIdx.x", "--ex", "print n"});
    CHECK_CONTAINS(lesson.output, "$1 = 2\n$2 = 10\n");
}

}  // namespace
}  // namespace clinic::harness
