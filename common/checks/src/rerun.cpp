#include "rerun.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>

#include "clinic/checks/shadow.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"

namespace clinic::checks {
namespace {

/// Huge as an int and as a float, one positive and one negative, so that no sum, minimum or maximum can hide both.
/// Zero shows a test for truth.
constexpr std::array<unsigned char, 3> kOtherBytes = {0x7b, 0xf9, 0};
constexpr unsigned kLaunchesTried = 4;

struct Copy {
    pid_t process = 0;
    int answer = -1;
    unsigned char byte = 0;
};

struct Trial {
    FaultKey key;
    Suspicion suspicion;
    std::vector<Copy> copies;
};

/// What makes this process a copy.
struct Role {
    FaultKey key;
    unsigned char byte = 0;
    int answer = -1;
};

std::vector<Trial> trials;
std::map<FaultKey, unsigned> launches_tried;
std::optional<Role> role;
std::uint64_t printed_hash = 0;

std::uint64_t mix(std::uint64_t hash, unsigned char byte) { return (hash ^ byte) * 0x100'0000'01b3; }

/// Poison that was only carried into the results is the same whichever byte stood for it.
std::uint64_t hash_of_results(unsigned char tried) {
    std::uint64_t hash = mix(printed_hash, static_cast<unsigned char>(device::sticky_error()));
    for (const device::Allocation* allocation : device::live_allocations()) {
        // Other host threads, which a copy does not have, may be changing this.
        if (allocation->space == device::Space::Registered) continue;
        for (const unsigned char byte :
             std::span(device::pointer_to<unsigned char>(allocation->begin), allocation->size)) {
            const bool is_carried = trials.back().key.kind == Kind::Uninitialized && (byte == tried || is_poison(byte));
            hash = mix(hash, is_carried ? device::kFreshByte : byte);
        }
    }
    return hash;
}

void become_copy(const Role& new_role) {
    role = new_role;
    silence_findings();
    // The lock is held in the name of a thread that this process does not have.
    std::construct_at(&device::device_mutex());
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM, SIGINT, SIGXCPU})
        std::signal(signal, SIG_DFL);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

void start_trial(Trial& trial) {
    for (const unsigned char byte : kOtherBytes) {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return;
        const pid_t copy = fork();
        if (copy == 0) return become_copy({trial.key, byte, ends[1]});
        close(ends[1]);
        if (copy > 0) {
            trial.copies.push_back({copy, ends[0], byte});
        } else {
            close(ends[0]);
        }
    }
}

/// A copy that crashes, or takes very much longer than we did, has gone another way.
bool agrees(pid_t copy, int answer, std::uint64_t expected) {
    const long patience_ms = 20'000 + 20 * (clock() / (CLOCKS_PER_SEC / 1000));
    pollfd readable{answer, POLLIN, 0};
    while (poll(&readable, 1, static_cast<int>(patience_ms)) < 0 && errno == EINTR) {
    }
    std::uint64_t hash = 0;
    const bool has_answered = readable.revents != 0 && read(answer, &hash, sizeof hash) == sizeof hash;
    close(answer);
    kill(copy, SIGKILL);
    waitpid(copy, nullptr, 0);
    return has_answered && hash == expected;
}

void finish_trials(const device::Launch& /*launch*/) {
    if (role) {
        const std::uint64_t hash = hash_of_results(role->byte);
        _exit(write(role->answer, &hash, sizeof hash) == sizeof hash ? 0 : 1);
    }
    for (; !trials.empty(); trials.pop_back()) {
        Trial& trial = trials.back();
        bool matters = false;
        for (const Copy& copy : trial.copies)
            matters = !agrees(copy.process, copy.answer, hash_of_results(copy.byte)) || matters;
        if (matters) add_finding(trial.key, std::move(trial.suspicion.finding), std::move(trial.suspicion.evidence));
    }
}

}  // namespace

void start_reruns() {
    device::events.kernel_finished.connect(finish_trials);
    device::events.printed.connect([](std::string_view text) {
        for (const char character : text) printed_hash = mix(printed_hash, character);
    });
}

bool is_poison(unsigned char byte) {
    const bool is_comparing = role || !trials.empty();
    return byte == device::kFreshByte || (is_comparing && (byte == kOtherBytes[0] || byte == kOtherBytes[1]));
}

std::optional<unsigned char> try_other_values(const FaultKey& key, const std::function<Suspicion()>& describe) {
    const bool is_on_trial =
        std::any_of(trials.begin(), trials.end(), [&](const Trial& trial) { return trial.key == key; });
    if (!role && !is_on_trial && !is_reported(key) && launches_tried[key] < kLaunchesTried) {
        ++launches_tried[key];
        Trial& trial = trials.emplace_back(Trial{key, describe()});
        if (trial.suspicion.finding.who.empty()) trial.suspicion.finding.who = running_thread_name();
        start_trial(trial);
    }
    return role && role->key == key ? std::optional(role->byte) : std::nullopt;
}

}  // namespace clinic::checks
