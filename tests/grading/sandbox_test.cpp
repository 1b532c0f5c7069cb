// Everything that the probe reaches for is made by this test, and its loops are bounded.
#include "clinic/runner/sandbox.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "classroom.hpp"
#include "clinic/runner/execution.hpp"

namespace clinic::grading {
namespace {

constexpr const char* kProbe = R"(
#include <arpa/inet.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main(int, char** words) {
    const auto is = [&](const char* name) { return strcmp(words[1], name) == 0; };
    const char* target = words[2];
    bool done = false;
    if (is("read")) done = fopen(target, "r");
    if (is("write")) done = fopen(target, "a");
    if (is("chmod")) done = chmod(target, 0600) == 0;
    if (is("signal")) done = kill(atoi(target), 0) == 0;
    if (is("environment")) done = getenv(target);
    if (is("connect")) {
        const sockaddr_in address{AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
        done = connect(socket(AF_INET, SOCK_STREAM, 0), (const sockaddr*)&address, sizeof address) == 0;
    }
    if (is("fork")) {
        done = true;
        for (int count = atoi(target); count > 0 && done; --count) {
            const pid_t child = fork();
            if (child == 0) _exit(sleep(2));
            done = child > 0;
        }
    }
    if (is("crash")) raise(SIGKILL);
    printf(done ? "done" : "refused");
}
)";

class Listener {
public:
    Listener() {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        REQUIRE(bind(socket_, reinterpret_cast<sockaddr*>(&address), size) == 0);
        REQUIRE(listen(socket_, 8) == 0);
        getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size);
        port = std::to_string(ntohs(address.sin_port));
    }
    ~Listener() { close(socket_); }

    std::string port;

private:
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

TEST_CASE("root grades as another user though its cache is closed") {
    const Classroom room;
    const bool opens = contains(complaint_of([] { runner::Sandbox::open("user", "cpu"); }), "nothing was thrown");
    if (!harness::needs(opens, "root, and a build that any user can read")) return;
    room.write({{"in/ann/vector_add.cu", fix_of("byte-count")}});
    const auto ran = harness::run_clinic({"grade", "in", "--out", "out", "--isolation", "user"}, room / "",
                                         {"CLINIC_CACHE=" + (room / "cache").string()});
    INFO(ran.errors);
    REQUIRE(ran.succeeded());
    CHECK(outcomes_of(room.results(), "ann") == "passed 10");
}

TEST_CASE("each isolation that this machine has confines the compiler and the program") {
    const Classroom room;
    room.write({{"secret.h", ""}, {"source/probe.cu", kProbe}});
    const std::string secret = room / "secret.h";
    room.write({{"source/thief.cu", "#include \"" + secret + "\"\nint main() {}\n"}});
    fs::create_directories(room / "built");
    const auto backend = runner::usable_backend("cpu");
    const toolchain::Build probe =
        backend->build({.sources = {"probe.cu"}, .directory = room / "source", .output_folder = room / "built"});
    REQUIRE(probe.succeeded());
    const Listener listener;
    setenv("GRADERS_TOKEN", "1", 1);
    const FileSet reaches{{"read", secret},
                          {"write", secret},
                          {"chmod", secret},
                          {"connect", listener.port},
                          {"signal", std::to_string(getpid())},
                          {"environment", "GRADERS_TOKEN"},
                          {"fork", "100"}};
    for (const auto& [action, target] : reaches) {
        INFO("with no sandbox: " << action);
        CHECK(runner::execute(*backend, probe, {.arguments = {action, target}}).output == "done");
    }

    int isolations = 0;
    for (const char* isolation : {"bubblewrap", "landlock+user", "landlock", "user"}) {
        std::optional<runner::Sandbox> opened;
        const std::string lack = complaint_of([&] { opened = runner::Sandbox::open(isolation, "cpu"); });
        if (!opened) {
            harness::needs(false, lack);
            continue;
        }
        ++isolations;
        const runner::Sandbox& sandbox = *opened;
        const support::TemporaryFolder sources;
        const support::TemporaryFolder output;
        const toolchain::Build copy{.executable = output.path() / "probe"};
        fs::copy(probe.executable, copy.executable);
        const auto attempt = [&](const std::string& action, const std::string& target) {
            return runner::execute(
                *backend, copy,
                {.arguments = {action, target}, .directory = output.path(), .wrapper = sandbox.wrapper()});
        };
        INFO(isolation);
        for (const auto& [action, target] : reaches) {
            INFO(action);
            CHECK(attempt(action, target).output != "done");
        }
        CHECK(attempt("read", copy.executable).output == "done");
        CHECK(attempt("write", output.path() / "new").output == "refused");
        CHECK(attempt("write", "log.txt").output == "done");
        CHECK(attempt("read", "log.txt").output == "refused");
        CHECK(attempt("fork", "2").output == "done");
        CHECK(attempt("crash", "").observation.outcome == report::Outcome::Crashed);
        if (sandbox.hides_files()) CHECK(attempt("read", stock_lesson("byte-count").solution()).output == "refused");

        fs::copy(room / "source/thief.cu", sources.path());
        const auto step = [&sandbox](const support::Command& command) { return sandbox.run_step(command); };
        const toolchain::Build theft = backend->build(
            {.sources = {"thief.cu"}, .directory = sources.path(), .output_folder = output.path(), .run_step = step});
        CHECK(theft.outcome == report::Outcome::CompileError);
    }
    CHECK(isolations > 0);
}

}  // namespace
}  // namespace clinic::grading
