#include "progress.hpp"

#include <chrono>
#include <cstdio>
#include <utility>

#include "clinic/device/events.hpp"

namespace clinic::runtime {
namespace {

using Time = std::chrono::steady_clock;

bool is_progress_shown = false;

}  // namespace

void show_progress() {
    static Time::time_point next_update = Time::now() + std::chrono::seconds(2);
    static std::uint64_t launches = 0;
    device::events.kernel_started.connect([](const device::Launch&) { ++launches; });
    device::events.block_started.connect([](device::Block& block) {
        if (Time::now() < next_update) return;
        next_update = Time::now() + std::chrono::milliseconds(200);
        is_progress_shown = true;
        std::fprintf(stderr, "\r\x1b[Kchecking launch %lu, %.30s: block %lu of %lu\r", launches,
                     block.launch->kernel->name.c_str(), block.number + 1, block.launch->blocks());
    });
    // The program may print as soon as it has waited.
    device::events.host_waited.connect(erase_progress);
}

void erase_progress() {
    if (std::exchange(is_progress_shown, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace clinic::runtime
