#include "clinic/runner/supervision.hpp"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <new>
#include <string>
#include <thread>

#include "usage.hpp"

namespace clinic::runner {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds kPollInterval{0.02};
constexpr Seconds kGrace{3};
/// Ctrl-C reaches a child in the terminal's group by itself. It should not be disturbed while it sums up.
constexpr Seconds kInterruptDelay{0.5};

std::atomic<bool> interrupt_seen{false};

void set_limit(int resource, rlim_t soft, rlim_t hard) {
    const rlimit limit{soft, hard};
    setrlimit(resource, &limit);
}

void limit_this_process(const Limits& limits) {
    set_limit(RLIMIT_CORE, 0, 0);
    if (limits.file_bytes != 0) set_limit(RLIMIT_FSIZE, limits.file_bytes, limits.file_bytes);
    if (limits.cpu_seconds > 0) {
        const auto seconds = static_cast<rlim_t>(std::ceil(limits.cpu_seconds));
        set_limit(RLIMIT_CPU, seconds, seconds + static_cast<rlim_t>(kGrace.count()));
    }
}

class Watchdog {
public:
    Watchdog(const Limits& limits, std::filesystem::path scratch) : limits_(limits), scratch_(std::move(scratch)) {
        void* page = mmap(nullptr, sizeof *child_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (page == MAP_FAILED) throw std::bad_alloc();
        child_ = new (page) std::atomic<pid_t>(0);
        thread_ = std::thread([this] { watch(); });
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() {
        finish();
        munmap(child_, sizeof *child_);
    }

    /// Called in the child, which shares this one word with us.
    void announce_child() { child_->store(getpid()); }

    Stop finish() {
        {
            const std::lock_guard lock(mutex_);
            finished_ = true;
        }
        changed_.notify_one();
        if (thread_.joinable()) thread_.join();
        return stop_;
    }

private:
    bool finishes_within(Seconds time) {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, time, [this] { return finished_; });
    }

    Stop reason_to_stop(Seconds elapsed) {
        if (*child_ == 0) return Stop::None;
        if (interrupted()) return Stop::Interrupt;
        if (limits_.wall_seconds > 0 && elapsed.count() > limits_.wall_seconds) return Stop::WallTime;
        if (limits_.memory_bytes == 0 && limits_.idle_seconds == 0) return Stop::None;
        const Usage usage = usage_of(*child_, scratch_);
        if (usage.files > kMaxScratchFiles || (limits_.file_bytes != 0 && usage.file_bytes > limits_.file_bytes))
            return Stop::Files;
        if (limits_.memory_bytes != 0 && usage.resident_bytes > limits_.memory_bytes) return Stop::Memory;
        if (!usage.wants_a_core) idle_ += kPollInterval;
        return limits_.idle_seconds > 0 && idle_.count() > limits_.idle_seconds ? Stop::Idle : Stop::None;
    }

    void send(int signal) const {
        if (kill(-*child_, signal) != 0) kill(*child_, signal);
    }

    void watch() {
        const auto start = std::chrono::steady_clock::now();
        while (stop_ == Stop::None) {
            if (finishes_within(kPollInterval)) return;
            stop_ = reason_to_stop(std::chrono::steady_clock::now() - start);
        }
        if (stop_ == Stop::Interrupt && finishes_within(kInterruptDelay)) return;
        send(SIGTERM);
        if (!finishes_within(stop_ == Stop::Memory || stop_ == Stop::Files ? kGrace / 10 : kGrace)) send(SIGKILL);
    }

    Limits limits_;
    std::filesystem::path scratch_;
    std::atomic<pid_t>* child_ = nullptr;
    Seconds idle_{0};
    Stop stop_ = Stop::None;
    bool finished_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::thread thread_;
};

}  // namespace

Supervised supervise(support::Command command, const Limits& limits, const std::filesystem::path& scratch) {
    Watchdog watchdog(limits, scratch);
    command.max_output_bytes = limits.output_bytes != 0 ? limits.output_bytes : SIZE_MAX;
    // A descendant that left the child's group could hold the output open for ever.
    if (limits.wall_seconds > 0) command.timeout_seconds = limits.wall_seconds + kGrace.count() + 1;
    command.before_exec = [&watchdog, &limits, theirs = std::move(command.before_exec)] {
        watchdog.announce_child();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        limit_this_process(limits);
        if (theirs) theirs();
    };
    Supervised result{support::run_process(command)};
    result.stop = watchdog.finish();
    if (interrupted()) result.stop = Stop::Interrupt;
    return result;
}

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupt(); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

void interrupt() { interrupt_seen = true; }

bool interrupted() { return interrupt_seen; }

}  // namespace clinic::runner
