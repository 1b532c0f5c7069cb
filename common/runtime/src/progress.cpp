#include "progress.hpp"

#include <chrono>
#include <cstdio>
#include <utility>

#include "clinic/device/events.hpp"

namespace clinic::runtime {
namespace {

using Time = std::chrono::steady_clock;

bool is_progress_shown = false;
Time::time_point started;
Time::time_point latest_block_end;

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

void watch_blocks() {
    started = latest_block_end = Time::now();
    device::events.block_finished.connect([](device::Block&) { latest_block_end = Time::now(); });
}

bool are_blocks_finishing() {
    return latest_block_end != started && 4 * (Time::now() - latest_block_end) < Time::now() - started;
}

void erase_progress() {
    if (std::exchange(is_progress_shown, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace clinic::runtime
