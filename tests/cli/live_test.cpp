#include <sys/wait.h>

#include <csignal>
#include <sstream>

#include "learner.hpp"
#include "pseudo_terminal.hpp"

namespace clinic::harness {
namespace {

void check_fits(const std::string& screen, std::size_t columns, std::size_t rows) {
    INFO(screen);
    std::istringstream lines(screen);
    std::size_t count = 0;
    for (std::string line; std::getline(lines, line); ++count) CHECK(line.size() <= columns);
    CHECK(count == rows);
}

TEST_CASE_METHOD(Learner, "a lesson is worked through in the live terminal") {
    PseudoTerminal terminal(home);
    terminal.wait_for("FAILED byte-count");
    CHECK_CONTAINS(terminal.screen(), "File: " + relative);
    CHECK_CONTAINS(terminal.screen(), "] 0 of ");
    CHECK_CONTAINS(terminal.screen(), "[uninitialized]");
    CHECK_CONTAINS(terminal.screen(), "Press m to unfold");
    check_fits(terminal.screen(), 80, 30);

    terminal.type("m");
    terminal.wait_for("Test failed:");
    terminal.type("t");
    terminal.wait_for("Enter:back");
    terminal.type("hh");
    terminal.wait_for("Hint 2 of 3");

    // write_file saves by renaming, as many editors do.
    support::write_file(file, fix);
    terminal.wait_for("PASSED byte-count");
    terminal.wait_for("] 1 of ");
    CHECK_CONTAINS(terminal.screen(), "Why it broke");

    terminal.type("ry");
    terminal.wait_for("FAILED byte-count");
    CHECK(support::read_file(file.string() + ".1.bak") == fix);

    terminal.type("n");
    terminal.wait_for("float-size/");
    terminal.wait_for("You skipped byte-count");
    std::filesystem::remove(home / "lessons/01-copies/02-float-size/genome_lookup.cu");
    terminal.wait_for("The file is gone");
    terminal.type("l\x1b[B\r");
    terminal.wait_for("host-workflow/");
    terminal.type("q");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.is_restored());
    CHECK_CONTAINS(says({"hint"}), "host-workflow");
}

TEST_CASE_METHOD(Learner, "a new save cancels the check in flight") {
    const std::filesystem::path started = home / "started";
    support::write_file(file, "#include <unistd.h>\n#include <cstdio>\nint stall = (fopen(\"" + started.string() +
                                  "\", \"w\"), pause());\n" + fix);
    PseudoTerminal terminal(home);
    terminal.wait_for("Checking byte-count");
    for (int waits = 0; waits < 3000 && !std::filesystem::exists(started); ++waits) usleep(100'000);
    support::write_file(file, fix);
    terminal.wait_for("PASSED byte-count");
    CHECK_FALSE(contains(terminal.everything(), "FAILED"));
}

TEST_CASE_METHOD(Learner, "the screen follows the window, and NO_COLOR is respected") {
    PseudoTerminal terminal(home, {"NO_COLOR=1"});
    terminal.wait_for("FAILED byte-count");
    terminal.resize(50, 12);
    terminal.wait_for("c:chapter\np:picture");
    check_fits(terminal.screen(), 50, 12);
    terminal.resize(3, 2);
    terminal.type(" l c\x03");
    CHECK(terminal.wait_for_exit() == 0);
    CHECK(terminal.is_restored());
    CHECK_FALSE(contains(terminal.everything(), "\x1b[0m"));
}

TEST_CASE_METHOD(Learner, "a signal loses nothing, and the terminal is given back if it can be") {
    const int number = GENERATE(SIGTERM, SIGHUP, SIGKILL);
    support::write_file(file, fix);
    PseudoTerminal terminal(home, {"TMPDIR=" + folder.path().string()});
    terminal.wait_for("PASSED byte-count");
    terminal.send_signal(number);
    terminal.wait_for_exit();
    if (number != SIGKILL) CHECK(terminal.is_restored());
    CHECK(support::read_file(file) == fix);
    CHECK_CONTAINS(says({"list"}), "[x] Only the first sums are right");
}

}  // namespace
}  // namespace clinic::harness
