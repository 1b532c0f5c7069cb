#include "clinic/runner/supervision.hpp"

#include <csignal>

#include "clinic/harness/harness.hpp"
#include "clinic/runner/test_job.hpp"

namespace clinic::runner {
namespace {

Supervised supervise_script(const std::string& script, const Limits& limits) {
    return supervise({{"bash", "-c", script}}, limits);
}

TEST_CASE("a child within its limits is left alone") {
    const Supervised ended =
        supervise_script("echo out; echo err >&2; exit 3", {.cpu_seconds = 60, .wall_seconds = 600});
    CHECK(ended.stop == Stop::None);
    CHECK(ended.process.exit_code == 3);
    CHECK(ended.process.output == "out\n");
    CHECK(ended.process.errors == "err\n");
}

TEST_CASE("a child that is out of time may say where it was") {
    const Supervised ended =
        supervise_script("trap 'echo last word; exit 9' TERM; while :; do sleep 0.05; done", {.wall_seconds = 1});
    CHECK(ended.stop == Stop::WallTime);
    CHECK(ended.process.output == "last word\n");
}

TEST_CASE("a child that ignores the request is killed") {
    const Supervised ended = supervise_script("trap '' TERM; sleep 100", {.wall_seconds = 1});
    CHECK(ended.stop == Stop::WallTime);
    CHECK(ended.process.signal == SIGKILL);
}

TEST_CASE("CPU time, memory and output are limited") {
    CHECK(supervise_script("while :; do :; done", {.cpu_seconds = 1}).process.signal == SIGXCPU);
    CHECK(supervise_script("head -c 100000 /dev/zero", {.output_bytes = 1000}).process.output.size() == 1000);
    const Limits small{.wall_seconds = 100, .memory_bytes = std::uint64_t{20} << 20};
    CHECK(supervise_script("printf -v text '%50000000s' x; sleep 100; echo ${#text}", small).stop == Stop::Memory);
}

TEST_CASE("a job reaches the tests unchanged, and leaves no trace of its seed") {
    const support::TemporaryFolder folder;
    TestJob job{"/a b/\"test\".so", "/program", "/results", "gpu"};
    job.policy.seed = "two\nlines \\ ";
    job.policy.wrapper = {"bwrap", "", "--"};
    job.policy.limits.cpu_seconds = 2.5;
    write_job(folder.path() / "job", job);
    const TestJob taken = take_job(folder.path() / "job");
    CHECK(taken.test_library == job.test_library);
    CHECK(taken.backend == "gpu");
    CHECK(taken.policy.seed == job.policy.seed);
    CHECK(taken.policy.wrapper == job.policy.wrapper);
    CHECK(taken.policy.limits.cpu_seconds == 2.5);
    CHECK(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace clinic::runner
