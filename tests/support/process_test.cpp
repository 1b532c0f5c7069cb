#include "clinic/harness/harness.hpp"

using namespace clinic;
using support::run_process;

TEST_CASE("a child's streams, status, folder and environment") {
    const support::ProcessResult result = run_process({.arguments = {"sh", "-c", "pwd; echo $HOME >&2; exit 3"},
                                                       .directory = "/",
                                                       .environment = {"HOME=elsewhere"}});
    CHECK(result.output == "/\n");
    CHECK(result.errors == "elsewhere\n");
    CHECK(result.exit_code == 3);
    CHECK(run_process({.arguments = {"no-such-program"}}).exit_code == 127);
}

TEST_CASE("a child that never ends is stopped, and its flood is dropped") {
    const support::ProcessResult result =
        run_process({.arguments = {"yes"}, .timeout_seconds = 0.2, .max_output_bytes = 10});
    CHECK(result.timed_out);
    CHECK(result.output.size() <= 10);
}
