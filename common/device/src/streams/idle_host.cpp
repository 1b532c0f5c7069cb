#include "streams/idle_host.hpp"

#include <chrono>
#include <system_error>
#include <thread>
#include <utility>

#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

/// Long, so that a program that only forgot to wait has gone wrong by then.
constexpr std::chrono::milliseconds kFirstPatience{1000};
constexpr std::chrono::milliseconds kLaterPatience{1};

Clock recent_callbacks;

[[noreturn]] void watch_callbacks() {
    Clock overdue;
    for (auto patience = kFirstPatience;; std::this_thread::sleep_for(patience)) {
        const std::lock_guard lock(device_mutex());
        if (!has_passed(overdue)) {
            api(
                "a stream's callback", [&] { wait_for(overdue); }, AfterFailure::Works);
            patience = kLaterPatience;
        }
        overdue = std::exchange(recent_callbacks, {});
    }
}

}  // namespace

void run_even_if_never_awaited(const Clock& time) {
    static bool is_watching = false;
    recent_callbacks.join(time);
    try {
        if (!is_watching) std::thread(watch_callbacks).detach();
        is_watching = true;
    } catch (const std::system_error&) {
        // A sandbox may allow no more threads. The callback then runs at the next wait.
    }
}

}  // namespace clinic::device
