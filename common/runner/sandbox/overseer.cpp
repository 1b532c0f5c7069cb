// Counts a program's processes by tracing it. RLIMIT_NPROC cannot: root is exempt, and for anyone else it also counts
// whatever else that user runs. A traced child starts out stopped, so a fork loop never gets ahead of the count.
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <set>

#include "plan.hpp"

namespace clinic::sandbox {
namespace {

/// One that has ended still holds its number until its parent asks after it.
constexpr unsigned kMaxStartedProcesses = 2000;
constexpr rlim_t kMaxOpenFiles = 256;
constexpr long kTraceOptions =
    PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;

volatile std::sig_atomic_t overseen_group = 0;

void pass_on(int signal) { kill(-overseen_group, signal); }

[[noreturn]] void start_child(const std::function<void()>& start, bool traced) {
    setpgid(0, 0);
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (traced) {
        const rlimit files{kMaxOpenFiles, kMaxOpenFiles};
        setrlimit(RLIMIT_NOFILE, &files);
        if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0) {
            std::raise(SIGSTOP);
        } else {
            // With nobody to count them, the program gets no processes at all.
            const rlimit none{0, 0};
            setrlimit(RLIMIT_NPROC, &none);
        }
    }
    start();
    _exit(1);
}

}  // namespace

int oversee(const std::function<void()>& start, bool count_processes) {
    // Orphans stay below us, where their memory is counted.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t child = fork();
    if (child < 0) give_up("cannot start a process");
    if (child == 0) start_child(start, count_processes);
    setpgid(child, child);
    overseen_group = child;
    std::signal(SIGTERM, pass_on);

    std::set<pid_t> live;
    unsigned started = 0;
    bool too_many = false;
    while (true) {
        int status = 0;
        const pid_t process = waitpid(-1, &status, __WALL);
        if (process < 0 && errno == EINTR) continue;
        if (process < 0) give_up("lost the program");
        if (!WIFSTOPPED(status)) {
            live.erase(process);
            if (process != child) continue;
            pass_on(SIGKILL);
            return status;
        }
        if (live.insert(process).second && ++started == 1) ptrace(PTRACE_SETOPTIONS, child, nullptr, kTraceOptions);
        if (!too_many && (live.size() > kMaxLiveProcesses || started > kMaxStartedProcesses)) {
            too_many = true;
            std::fputs("The program started too many processes or threads, and was stopped.\n", stderr);
            pass_on(SIGKILL);
        }
        const bool caused_by_tracing = WSTOPSIG(status) == SIGSTOP || status >> 16 != 0;
        ptrace(PTRACE_CONT, process, nullptr, static_cast<long>(caused_by_tracing ? 0 : WSTOPSIG(status)));
    }
}

}  // namespace clinic::sandbox
