// A seccomp filter against what neither Landlock nor a change of user forbids.
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "plan.hpp"

namespace clinic::sandbox {
namespace {

#if defined(__x86_64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
#error "The sandbox knows the system calls of x86-64 and 64-bit Arm."
#endif

/// From here on lie io_uring, clone3, openat2, the new mount calls and whatever is added next. The C library falls
/// back on older calls when it is told that they do not exist.
constexpr std::uint32_t kFirstRecentCall = 424;

class Filter {
public:
    Filter() {
        load(offsetof(seccomp_data, arch));
        jump(BPF_JEQ, kArchitecture, 1, 0);
        answer(SECCOMP_RET_KILL);
        load(offsetof(seccomp_data, nr));
        jump(BPF_JGE, kFirstRecentCall, 0, 1);
        answer(SECCOMP_RET_ERRNO | ENOSYS);
    }

    void deny(std::initializer_list<std::uint32_t> calls) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 1);
            answer(kDenied);
        }
    }

    /// For calls whose first argument is a process, where 0 means the caller.
    void keep_to_self(std::initializer_list<std::uint32_t> calls) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 5);
            load_argument(0);
            jump(BPF_JEQ, 0, 2, 0);
            jump(BPF_JEQ, static_cast<std::uint32_t>(getpid()), 1, 0);
            answer(kDenied);
            answer(SECCOMP_RET_ALLOW);
        }
    }

    /// `test` is BPF_JEQ for a value, or BPF_JSET for any of some flags.
    void deny_when(std::uint32_t call, unsigned argument, std::uint16_t test, std::uint32_t value) {
        jump(BPF_JEQ, call, 0, 4);
        load_argument(argument);
        jump(test, value, 0, 1);
        answer(kDenied);
        load(offsetof(seccomp_data, nr));
    }

    bool install() {
        answer(SECCOMP_RET_ALLOW);
        const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
        return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
    }

private:
    static constexpr std::uint32_t kDenied = SECCOMP_RET_ERRNO | EPERM;

    void load(std::uint32_t offset) { code_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, offset}); }
    void load_argument(unsigned index) { load(offsetof(seccomp_data, args) + index * sizeof(std::uint64_t)); }
    void answer(std::uint32_t action) { code_.push_back({BPF_RET | BPF_K, 0, 0, action}); }
    void jump(std::uint16_t test, std::uint32_t value, std::uint8_t skip_if_so, std::uint8_t skip_if_not) {
        code_.push_back({static_cast<std::uint16_t>(BPF_JMP | test | BPF_K), skip_if_so, skip_if_not, value});
    }

    std::vector<sock_filter> code_;
};

void deny_changes_to_files(Filter& filter) {
    filter.deny({SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate, SYS_setxattr,
                 SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, SYS_ioctl,
                 SYS_mkdirat, SYS_mknodat, SYS_linkat, SYS_symlinkat, SYS_flock});
    filter.deny_when(SYS_openat, 2, BPF_JSET, O_CREAT | O_TRUNC);
#ifdef SYS_open
    filter.deny({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat, SYS_creat, SYS_mkdir,
                 SYS_mknod, SYS_link, SYS_symlink});
    filter.deny_when(SYS_open, 1, BPF_JSET, O_CREAT | O_TRUNC);
#endif
}

}  // namespace

bool restrict_system_calls(Role role, bool signals_are_contained) {
    Filter filter;
    filter.deny({SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_unshare, SYS_setns, SYS_mount, SYS_bpf,
                 SYS_perf_event_open, SYS_userfaultfd, SYS_keyctl, SYS_add_key, SYS_request_key, SYS_setsid,
                 SYS_setpgid, SYS_setpriority, SYS_ioprio_set});
    filter.deny_when(SYS_clone, 0, BPF_JSET, CLONE_UNTRACED | CLONE_NEWUSER);
    if (role == Role::GpuProgram) {
        // NVIDIA's driver and tools talk over local sockets, whose family is 1.
        filter.deny_when(SYS_socket, 0, BPF_JGT, 1);
        return filter.install();
    }
    filter.deny({SYS_socket, SYS_tkill});
    filter.keep_to_self(
        {SYS_prlimit64, SYS_sched_setaffinity, SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr});
    if (!signals_are_contained) filter.keep_to_self({SYS_kill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo});
    // A descriptor's owner is sent signals.
    filter.deny_when(SYS_fcntl, 1, BPF_JEQ, F_SETOWN);
    filter.deny_when(SYS_fcntl, 1, BPF_JEQ, F_SETOWN_EX);
    if (role == Role::Program) {
        // Memory that no process is charged for, and ways to reach another submission.
        filter.deny({SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv,
                     SYS_msgctl, SYS_semget, SYS_semctl, SYS_mq_open, SYS_socketpair, SYS_inotify_add_watch});
        deny_changes_to_files(filter);
    }
    return filter.install();
}

}  // namespace clinic::sandbox
