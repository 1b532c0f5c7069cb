// What stands in for namespaces where there are none: Landlock, and a user who owns nothing.
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <filesystem>

#include "plan.hpp"

namespace clinic::sandbox {
namespace {

// Landlock's interface is spelt out here, since the headers of long-lived distributions lack it.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr unsigned kAskVersion = 1;
constexpr int kRuleForPath = 1;

constexpr std::uint64_t kExecute = 1 << 0;
constexpr std::uint64_t kWriteFile = 1 << 1;
constexpr std::uint64_t kReadFile = 1 << 2;
constexpr std::uint64_t kReadFolder = 1 << 3;
constexpr std::uint64_t kFirstVersionRights = (1 << 13) - 1;
constexpr std::uint64_t kMove = 1 << 13;
constexpr std::uint64_t kTruncate = 1 << 14;
constexpr std::uint64_t kScopeSignals = 1 << 1;

/// An older kernel accepts the members that it does not know while they are 0.
struct Ruleset {
    std::uint64_t files = 0;
    std::uint64_t network = 0;
    std::uint64_t scopes = 0;
};

struct __attribute__((packed)) PathRule {
    std::uint64_t rights;
    std::int32_t descriptor;
};

void allow(int ruleset, const Words& paths, std::uint64_t rights) {
    for (const std::string& path : paths) {
        const int descriptor = open(path.c_str(), O_PATH | O_CLOEXEC);
        const bool is_folder = std::filesystem::is_directory(path);
        const PathRule rule{is_folder ? rights : rights & (kExecute | kWriteFile | kReadFile | kTruncate), descriptor};
        if (syscall(kAddRule, ruleset, kRuleForPath, &rule, 0) != 0) give_up("Landlock cannot allow " + path);
        close(descriptor);
    }
}

void lend(const Words& folders, gid_t group, mode_t mode) {
    for (const std::string& folder : folders) {
        if (chown(folder.c_str(), 0, group) != 0 || chmod(folder.c_str(), mode) != 0) {
            give_up("only root can change to another user");
        }
    }
}

}  // namespace

Words device_files(Role role) {
    Words files{"/dev/null", "/dev/urandom"};
    if (role != Role::GpuProgram) return files;
    for (const auto& entry : std::filesystem::directory_iterator("/dev")) {
        if (entry.path().filename().string().starts_with("nvidia")) files.push_back(entry.path());
    }
    return files;
}

bool restrict_files(const Plan& plan) {
    const long version = syscall(kCreateRuleset, nullptr, 0, kAskVersion);
    if (version < 1) give_up("Landlock is not available");
    const std::uint64_t everything = kFirstVersionRights | (version >= 2 ? kMove : 0) | (version >= 3 ? kTruncate : 0);
    const Ruleset handled{.files = everything, .scopes = version >= 6 ? kScopeSignals : 0};
    const int ruleset = static_cast<int>(syscall(kCreateRuleset, &handled, sizeof handled, 0));
    allow(ruleset, plan.system, kExecute | kReadFile | kReadFolder);
    allow(ruleset, plan.readable, kExecute | kReadFile | kReadFolder);
    allow(ruleset, plan.writable, everything);
    allow(ruleset, device_files(plan.role), everything & (kReadFile | kWriteFile | kTruncate));
    if (plan.role == Role::GpuProgram) {
        allow(ruleset, {"/proc", "/sys"}, kReadFile | kReadFolder);
        // The driver names its threads there. Root would also reach the kernel's settings.
        if (plan.isolation.ends_with("user") || geteuid() != 0)
            allow(ruleset, {"/proc"}, everything & (kWriteFile | kTruncate));
    }
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    if (syscall(kRestrictSelf, ruleset, 0) != 0) give_up("Landlock cannot be applied");
    close(ruleset);
    return handled.scopes != 0;
}

void become_unprivileged_user(const Plan& plan) {
    // The range that systemd keeps for users with no account. Jobs that run side by side get different ones.
    constexpr uid_t kFirstUser = 61184;
    constexpr uid_t kUsers = 4336;
    const uid_t user = kFirstUser + static_cast<uid_t>(getpid()) % kUsers;
    lend(plan.readable, user, S_IRWXU | S_IRGRP | S_IXGRP);
    lend(plan.writable, user, S_IRWXU | S_IRWXG);
    // NVIDIA's tools leave their records in folders that were made for them.
    for (const std::string& folder : plan.role == Role::GpuProgram ? plan.writable : Words{}) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            if (!entry.is_symlink() && entry.is_directory()) lend({entry.path()}, user, S_IRWXU | S_IRWXG);
        }
    }
    umask(S_IWGRP | S_IWOTH);
    const rlimit processes{kMaxLiveProcesses + 1, kMaxLiveProcesses + 1};
    setrlimit(RLIMIT_NPROC, &processes);
    if (setgroups(0, nullptr) != 0 || setgid(user) != 0 || setuid(user) != 0) give_up("cannot change to another user");
}

void drop_capabilities() {
    // With this, not even root gets them back by starting a program.
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    if (syscall(SYS_capset, &header, none.data()) != 0) give_up("cannot drop capabilities");
}

}  // namespace clinic::sandbox
