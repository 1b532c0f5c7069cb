
#include "check.hpp"
#include "program/debug_info.hpp"

namespace clinic::checks {
namespace {

using report::CallKind;

constexpr std::size_t kMostCallsLogged = 100'000;

class ActivityLog : public Check {
public:
    explicit ActivityLog(const Context& context) : Check(context) {
        listen(context.events.kernel_started, &ActivityLog::log_launch);
        device::Events& events = context.events;
        events.allocated.connect(
            [this](device::Allocation& allocation) { log_memory(CallKind::Allocate, allocation); });
        events.freed.connect([this](device::Allocation& allocation) { log_memory(CallKind::Free, allocation); });
        events.transfer_requested.connect([this](device::Transfer& transfer) {
            log_current_call(kind_of_transfer(transfer), transfer.bytes(), transfer.stream);
        });
        events.launch_requested.connect([this](const device::Launch& launch) {
            if (device::running_thread == nullptr)
                log_call(CallKind::Launch, launch.kernel->name, launch.origin, 0, launch.stream);
        });
        events.host_waited.connect([this] { log_current_call(CallKind::Wait); });
        events.event_recorded.connect(
            [this](const device::Stream& stream) { log_current_call(CallKind::RecordEvent, 0, stream.number); });
        events.elapsed_time_asked.connect([this](bool is_ready) {
            if (is_ready) log_current_call(CallKind::ElapsedTime);
        });
        events.clock_read.connect(
            [this](const char* function) { log_call(CallKind::ReadClock, function, CallStack::here()); });
    }

private:
    void log_call(CallKind kind, std::string name, const CallStack& stack, std::uint64_t bytes = 0,
                  std::uint64_t stream = 0) {
        if (activity_.calls.size() == kMostCallsLogged) return;
        activity_.calls.push_back({kind, std::move(name), place_of(stack), bytes, stream, device::pending_kernels()});
    }

    void log_current_call(CallKind kind, std::uint64_t bytes = 0, std::uint64_t stream = 0) {
        const device::ApiCall* call = device::current_call();
        if (call != nullptr && device::running_thread == nullptr)
            log_call(kind, call->name, call->stack, bytes, stream);
    }

    static CallKind kind_of_transfer(const device::Transfer& transfer) {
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

    void log_launch(const device::Launch& launch) {
        activity_.launches.push_back({launch.kernel->name,
                                      place_of(launch.origin),
                                      {launch.grid.x, launch.grid.y, launch.grid.z},
                                      {launch.block.x, launch.block.y, launch.block.z},
                                      launch.shared_bytes,
                                      launch.stream,
                                      launch.device});
    }

    /// The counters may have been here first.
    void describe(report::Observation& observation) const override {
        report::Activity all = activity_;
        for (std::size_t index = 0; observation.activity && index < observation.activity->launches.size(); ++index)
            all.launches[index].work = observation.activity->launches[index].work;
        observation.activity = std::move(all);
    }

    report::Activity activity_;
};

}  // namespace

CLINIC_DEFINE_CHECK(activity, ActivityLog)

}  // namespace clinic::checks
