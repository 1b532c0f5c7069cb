#include "counting/activity.hpp"

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "program/debug_info.hpp"

namespace clinic::checks {
namespace {

using report::CallKind;

constexpr std::size_t kMostCallsLogged = 100'000;

bool is_logging = false;

void log_call(CallKind kind, std::string name, const CallStack& stack, std::uint64_t bytes = 0,
              std::uint64_t stream = 0) {
    if (activity().calls.size() == kMostCallsLogged) return;
    activity().calls.push_back({kind, std::move(name), place_of(stack), bytes, stream, device::pending_kernels()});
}

void log_current_call(CallKind kind, std::uint64_t bytes = 0, std::uint64_t stream = 0) {
    const device::ApiCall* call = device::current_call();
    if (call != nullptr && device::running_thread == nullptr) log_call(kind, call->name, call->stack, bytes, stream);
}

CallKind kind_of_transfer(const device::Transfer& transfer) {
    const auto is_device = [](const device::Side& side) {
        return side.allocation != nullptr && side.allocation->space != device::Space::Pinned &&
               side.allocation->space != device::Space::Registered;
    };
    if (transfer.fill) return CallKind::Memset;
    if (is_device(transfer.to)) return is_device(transfer.from) ? CallKind::DeviceCopy : CallKind::Upload;
    return is_device(transfer.from) ? CallKind::Download : CallKind::HostCopy;
}

void log_memory(CallKind kind, const device::Allocation& allocation) {
    if (!allocation.declared && allocation.space != device::Space::Local) log_current_call(kind, allocation.size);
}

}  // namespace

report::Activity& activity() {
    static report::Activity log;
    return log;
}

void start_activity() {
    using device::events;
    is_logging = true;
    events.allocated.connect([](device::Allocation& allocation) { log_memory(CallKind::Allocate, allocation); });
    events.freed.connect([](device::Allocation& allocation) { log_memory(CallKind::Free, allocation); });
    events.transfer_requested.connect([](device::Transfer& transfer) {
        log_current_call(kind_of_transfer(transfer), transfer.bytes(), transfer.stream);
    });
    events.launch_requested.connect([](const device::Launch& launch) {
        if (device::running_thread == nullptr)
            log_call(CallKind::Launch, launch.kernel->name, launch.origin, 0, launch.stream);
    });
    events.host_waited.connect([] { log_current_call(CallKind::Wait); });
    events.event_recorded.connect(
        [](const device::Stream& stream) { log_current_call(CallKind::RecordEvent, 0, stream.number); });
    events.elapsed_time_asked.connect([](bool is_ready) {
        if (is_ready) log_current_call(CallKind::ElapsedTime);
    });
    events.kernel_started.connect([](const device::Launch& launch) {
        activity().launches.push_back({launch.kernel->name,
                                       place_of(launch.origin),
                                       {launch.grid.x, launch.grid.y, launch.grid.z},
                                       {launch.block.x, launch.block.y, launch.block.z},
                                       launch.shared_bytes,
                                       launch.stream});
    });
}

void note_clock_read(const char* function) {
    if (!is_logging) return;
    const std::lock_guard lock(device::device_mutex());
    log_call(CallKind::ReadClock, function, CallStack::here());
}

}  // namespace clinic::checks
