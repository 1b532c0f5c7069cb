// clinic-sandbox --isolation NAME --role ROLE [--system PATH] [--read DIR] [--write DIR] -- COMMAND...
//
// Runs the command confined, passes on its open descriptors, and ends as it did. With bubblewrap this program starts
// itself again inside the namespaces. A program may also write in its TMPDIR, if that lies in the current folder, and
// is started there.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "plan.hpp"

namespace clinic::sandbox {
namespace {

constexpr int kSandboxFailed = 126;
constexpr int kSignalledStatus = 128;
constexpr const char* kInsideBubblewrap = "inside-bubblewrap";

Plan read_plan(const Words& words) {
    Plan plan;
    auto word = words.begin();
    for (; word != words.end() && *word != "--" && word + 1 != words.end(); word += 2) {
        const std::string& value = word[1];
        if (*word == "--isolation") plan.isolation = value;
        if (*word == "--role" && value == "compiler") plan.role = Role::Compiler;
        if (*word == "--role" && value == "gpu-program") plan.role = Role::GpuProgram;
        if (*word == "--system") plan.system.push_back(value);
        if (*word == "--read") plan.readable.push_back(value == "." ? std::filesystem::current_path().string() : value);
        if (*word == "--write")
            plan.writable.push_back(value == "." ? std::filesystem::current_path().string() : value);
    }
    const char* temporary = std::getenv("TMPDIR");
    std::error_code ignored;
    if (plan.role != Role::Compiler && temporary != nullptr &&
        std::filesystem::equivalent(std::filesystem::path(temporary).parent_path(), ".", ignored)) {
        plan.writable.push_back(plan.scratch = temporary);
    }
    if (word != words.end()) plan.command.assign(word + 1, words.end());
    errno = EINVAL;
    if (plan.command.empty()) give_up("this program is started by `clinic grade`");
    return plan;
}

/// A grader's environment may hold tokens.
void scrub_environment() {
    Words kept{"OMP_NUM_THREADS=4", "CCACHE_DISABLE=1"};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        for (const char* start : {"PATH=", "LC_ALL=", "TMPDIR=", "LD_LIBRARY_PATH=", "CLINIC_SETTINGS=", "CLINIC_CALL",
                                  "CUDA_", "NV_", "NVCC_CCBIN="}) {
            if (std::string_view(*entry).starts_with(start)) kept.emplace_back(*entry);
        }
    }
    clearenv();
    for (const std::string& entry : kept) {
        const std::size_t equals = entry.find('=');
        setenv(entry.substr(0, equals).c_str(), entry.c_str() + equals + 1, 1);
    }
}

[[noreturn]] void become(Words command) {
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    execvp(words.front(), words.data());
    give_up("cannot start " + command.front());
}

Words bubblewrap_command(const Plan& plan, const Words& own_words) {
    Words words{"bwrap", "--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"};
    const auto mount = [&words](const char* how, const Words& paths) {
        for (const std::string& path : paths) words.insert(words.end(), {how, path, path});
    };
    // Programs write there without a thought. It comes first, since other paths may lie below it.
    if (!plan.scratch.empty()) words.insert(words.end(), {"--bind", plan.scratch, "/tmp"});
    for (const std::string& path : plan.system) {
        // Mounts are most of what a start costs, and /lib is usually a link to a folder that is mounted anyway.
        std::error_code ignored;
        const std::filesystem::path link = path;
        const std::string target = "/" / std::filesystem::read_symlink(link, ignored);
        if (link.parent_path() == "/" && std::count(plan.system.begin(), plan.system.end(), target) != 0) {
            words.insert(words.end(), {"--symlink", target, path});
        } else {
            mount("--ro-bind", {path});
        }
    }
    mount("--ro-bind", plan.readable);
    mount("--bind", plan.writable);
    mount("--dev-bind", device_files(plan.role));
    if (plan.role != Role::Program) words.insert(words.end(), {"--proc", "/proc"});
    if (plan.role == Role::Compiler) words.insert(words.end(), {"--remount-ro", "/proc"});
    // NVIDIA's driver names its threads in /proc, and looks for the card in /sys.
    if (plan.role == Role::GpuProgram) mount("--ro-bind", {"/sys"});
    words.insert(words.end(), {"--remount-ro", "/", "--chdir", std::filesystem::current_path(), "--"});
    const auto inner = words.insert(words.end(), own_words.begin(), own_words.end());
    *std::find(inner, words.end(), plan.isolation) = kInsideBubblewrap;
    return words;
}

void confine(const Plan& plan) {
    if (plan.isolation == "none") return;
    const bool as_user = plan.isolation.ends_with("user");
    const bool in_namespaces = plan.isolation == kInsideBubblewrap;
    const bool scoped = plan.isolation.starts_with("landlock") && restrict_files(plan);
    if (as_user) become_unprivileged_user(plan);
    drop_capabilities();
    // Without namespaces nothing else keeps a program off the network.
    if (!restrict_system_calls(plan.role, in_namespaces || as_user || scoped) && !in_namespaces)
        give_up("seccomp is not available");
}

/// Bubblewrap, and the first process of a namespace, can only report a signal as an exit status.
int end_as(int status, const Plan& plan) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalledStatus + signal;
    if (plan.isolation == "bubblewrap" && code > kSignalledStatus) {
        for (const int fatal : {SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGSEGV, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS}) {
            if (code == kSignalledStatus + fatal) signal = fatal;
        }
    }
    if (signal != 0) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    return code;
}

int run_in_bubblewrap(const Plan& plan, const Words& own_words) {
    // SIGTERM is meant for the program, which then reports where it was.
    std::signal(SIGTERM, SIG_IGN);
    const pid_t child = fork();
    if (child < 0) give_up("cannot start bwrap");
    if (child == 0) become(bubblewrap_command(plan, own_words));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

int run(const Words& words) {
    const Plan plan = read_plan({words.begin() + 1, words.end()});
    scrub_environment();
    // If the machine runs out of memory, the submission goes first.
    if (std::FILE* score = std::fopen("/proc/self/oom_score_adj", "we")) {
        std::fputs("1000", score);
        std::fclose(score);
    }
    if (plan.isolation == "bubblewrap") return end_as(run_in_bubblewrap(plan, words), plan);
    const auto start = [&plan] {
        confine(plan);
        if (!plan.scratch.empty() && chdir(plan.scratch.c_str()) != 0) give_up("cannot enter " + plan.scratch);
        become(plan.command);
    };
    return end_as(oversee(start, plan.role == Role::Program), plan);
}

}  // namespace

void give_up(const std::string& what) {
    std::fprintf(stderr, "%s: %s\n", what.c_str(), std::strerror(errno));
    _exit(kSandboxFailed);
}

}  // namespace clinic::sandbox

int main(int count, char** words) { return clinic::sandbox::run({words, words + count}); }
