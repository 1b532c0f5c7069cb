// A seccomp filter against what neither Landlock nor a change of user forbids.
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "plan.hpp"

namespace clinic::sandbox {
namespace {

/// Here lie io_uring, clone3, openat2, the new mount calls and whatever is added next. The C library falls back on
/// older calls when it is told that they do not exist.
constexpr int kFirstRecentCall = 424;
constexpr int kEndOfRecentCalls = 512;

scmp_arg_cmp has_bits(unsigned argument, std::uint64_t mask, std::uint64_t bits) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}

/// The kernel reads an int, and ignores the upper half of its register.
scmp_arg_cmp is_int(unsigned argument, std::uint32_t value) { return has_bits(argument, UINT32_MAX, value); }

class Filter {
public:
    Filter() {
        if (context_ == nullptr) give_up("cannot make a filter of system calls");
        // A tree, which the kernel installs and runs faster than a list.
        seccomp_attr_set(context_, SCMP_FLTATR_CTL_OPTIMIZE, 2);
        for (int call = kFirstRecentCall; call < kEndOfRecentCalls; ++call) add(ENOSYS, call, nullptr);
    }
    Filter(const Filter&) = delete;
    Filter& operator=(const Filter&) = delete;
    ~Filter() { seccomp_release(context_); }

    void deny(std::initializer_list<int> calls) {
        for (const int call : calls) add(EPERM, call, nullptr);
    }

    void deny_when(std::initializer_list<int> calls, const scmp_arg_cmp& condition) {
        for (const int call : calls) add(EPERM, call, &condition);
    }

    bool install() { return seccomp_load(context_) == 0; }

private:
    void add(int error, int call, const scmp_arg_cmp* condition) {
        // libseccomp passes over a call that this processor does not have.
        errno = -seccomp_rule_add_array(context_, SCMP_ACT_ERRNO(error), call, condition != nullptr ? 1 : 0, condition);
        if (errno != 0) give_up("cannot filter system call " + std::to_string(call));
    }

    scmp_filter_ctx context_ = seccomp_init(SCMP_ACT_ALLOW);
};

/// Where a program may write is decided by its mounts, Landlock or its user. These changes get past Landlock, or would
/// hide a file from whoever measures and removes the scratch folder.
void deny_changes_to_files(Filter& filter) {
    filter.deny({SCMP_SYS(chmod),        SCMP_SYS(fchmod),       SCMP_SYS(fchmodat),  SCMP_SYS(chown),
                 SCMP_SYS(lchown),       SCMP_SYS(fchown),       SCMP_SYS(fchownat),  SCMP_SYS(utime),
                 SCMP_SYS(utimes),       SCMP_SYS(futimesat),    SCMP_SYS(utimensat), SCMP_SYS(truncate),
                 SCMP_SYS(setxattr),     SCMP_SYS(lsetxattr),    SCMP_SYS(fsetxattr), SCMP_SYS(removexattr),
                 SCMP_SYS(lremovexattr), SCMP_SYS(fremovexattr), SCMP_SYS(ioctl),     SCMP_SYS(mknod),
                 SCMP_SYS(mknodat),      SCMP_SYS(link),         SCMP_SYS(linkat),    SCMP_SYS(symlink),
                 SCMP_SYS(symlinkat),    SCMP_SYS(flock),        SCMP_SYS(fallocate), SCMP_SYS(umask)});
    for (const unsigned without_writing : {O_RDONLY, O_ACCMODE}) {
        filter.deny_when({SCMP_SYS(open)}, has_bits(1, O_ACCMODE | O_TRUNC, without_writing | O_TRUNC));
        filter.deny_when({SCMP_SYS(openat)}, has_bits(2, O_ACCMODE | O_TRUNC, without_writing | O_TRUNC));
    }
    for (const unsigned right : {S_IRUSR, S_IWUSR, S_IXUSR}) {
        filter.deny_when({SCMP_SYS(mkdir)}, has_bits(1, right, 0));
        filter.deny_when({SCMP_SYS(mkdirat)}, has_bits(2, right, 0));
    }
}

}  // namespace

bool restrict_system_calls(Role role, bool signals_are_contained) {
    Filter filter;
    filter.deny({SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev), SCMP_SYS(unshare),
                 SCMP_SYS(setns), SCMP_SYS(mount), SCMP_SYS(bpf), SCMP_SYS(perf_event_open), SCMP_SYS(userfaultfd),
                 SCMP_SYS(keyctl), SCMP_SYS(add_key), SCMP_SYS(request_key), SCMP_SYS(setsid), SCMP_SYS(setpgid),
                 SCMP_SYS(setpriority), SCMP_SYS(ioprio_set)});
    for (const unsigned flag : {CLONE_UNTRACED, CLONE_NEWUSER})
        filter.deny_when({SCMP_SYS(clone)}, has_bits(0, flag, flag));
    if (role == Role::GpuProgram) {
        // NVIDIA's driver and tools talk over local sockets.
        filter.deny_when({SCMP_SYS(socket)}, {0, SCMP_CMP_NE, AF_UNIX, 0});
        return filter.install();
    }
    filter.deny({SCMP_SYS(socket), SCMP_SYS(tkill)});
    // The first argument is a process, where 0 means the caller.
    filter.deny_when({SCMP_SYS(prlimit64), SCMP_SYS(sched_setaffinity), SCMP_SYS(sched_setscheduler),
                      SCMP_SYS(sched_setparam), SCMP_SYS(sched_setattr)},
                     {0, SCMP_CMP_NE, 0, 0});
    if (!signals_are_contained) {
        filter.deny_when({SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(rt_sigqueueinfo), SCMP_SYS(rt_tgsigqueueinfo)},
                         {0, SCMP_CMP_NE, static_cast<scmp_datum_t>(getpid()), 0});
    }
    // A descriptor's owner is sent signals.
    for (const unsigned command : {F_SETOWN, F_SETOWN_EX}) filter.deny_when({SCMP_SYS(fcntl)}, is_int(1, command));
    if (role == Role::Program) {
        // Memory that no process is charged for, and ways to reach another submission.
        filter.deny({SCMP_SYS(memfd_create), SCMP_SYS(shmget), SCMP_SYS(shmat), SCMP_SYS(shmctl), SCMP_SYS(msgget),
                     SCMP_SYS(msgsnd), SCMP_SYS(msgrcv), SCMP_SYS(msgctl), SCMP_SYS(semget), SCMP_SYS(semctl),
                     SCMP_SYS(mq_open), SCMP_SYS(socketpair), SCMP_SYS(inotify_add_watch)});
        deny_changes_to_files(filter);
    }
    return filter.install();
}

}  // namespace clinic::sandbox
