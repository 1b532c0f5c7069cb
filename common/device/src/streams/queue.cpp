#include "streams/queue.hpp"

#include <algorithm>
#include <utility>

#include "call.hpp"
#include "streams/capture.hpp"
#include "streams/idle_host.hpp"
#include "threads/grid_run.hpp"
#include "threads/printing.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

constexpr unsigned kPollsBeforeDone = 8;

std::vector<Stream*> busy_streams;
std::uint64_t upcoming_serial = 1;
std::uint64_t kernels_pending = 0;
const Work* current_work = nullptr;
bool shutting_down = false;

bool has_run(const Stream& stream, std::uint64_t serial) {
    return stream.pending.empty() || stream.pending.front()->serial > serial;
}

void run_next_in(Stream& stream) {
    const std::shared_ptr<Work> work = stream.pending.front();
    const Action& action = work->action;
    const bool is_host_function = action.kind == ActionKind::HostFunction;
    if (shutting_down) events.left_pending(*work);
    // At exit, the data of a host function may be gone with main's frame.
    if (action.run && sticky_error() == cudaSuccess && !(shutting_down && is_host_function)) {
        current_work = work.get();
        events.work_started(work);
        are_other_streams_busy = busy_streams.size() > 1;
        is_in_host_function = is_host_function;
        action.run();
        is_in_host_function = false;
        current_work = nullptr;
    }
    work->awaited_before = upcoming_serial;
    kernels_pending -= action.kind == ActionKind::Kernel ? 1 : 0;
    stream.pending.pop_front();
    if (stream.pending.empty()) std::erase(busy_streams, &stream);
    has_pending_work = !busy_streams.empty();
    events.work_finished(*work);
}

void run_until(const Clock& time) {
    for (;;) {
        Stream* oldest = nullptr;
        for (Stream* stream : busy_streams) {
            const std::uint64_t serial = stream->pending.front()->serial;
            if (time.covers(*stream, serial) && (oldest == nullptr || serial < oldest->pending.front()->serial)) {
                oldest = stream;
            }
        }
        if (oldest == nullptr) return;
        run_next_in(*oldest);
    }
}

Clock end_of_all_work() {
    Clock time;
    for (const Stream* stream : busy_streams) time.include(*stream, stream->pending.back()->serial);
    return time;
}

}  // namespace

void Clock::include(const Stream& stream, std::uint64_t serial) {
    for (auto& [known, latest] : latest_) {
        if (known != &stream) continue;
        latest = std::max(latest, serial);
        return;
    }
    latest_.emplace_back(&stream, serial);
}

void Clock::join(const Clock& other) {
    for (const auto& [stream, serial] : other.latest_) {
        if (!has_run(*stream, serial)) include(*stream, serial);
    }
}

bool Clock::covers(const Stream& stream, std::uint64_t serial) const {
    return std::any_of(latest_.begin(), latest_.end(),
                       [&](const auto& entry) { return entry.first == &stream && entry.second >= serial; });
}

bool Clock::has_passed() const {
    return std::all_of(latest_.begin(), latest_.end(),
                       [](const auto& entry) { return has_run(*entry.first, entry.second); });
}

const Work* running_work() { return current_work; }

std::uint64_t next_work_serial() { return upcoming_serial; }

std::uint64_t oldest_pending_serial() {
    std::uint64_t oldest = upcoming_serial;
    for (const Stream* stream : busy_streams) oldest = std::min(oldest, stream->pending.front()->serial);
    return oldest;
}

std::uint64_t pending_kernels() { return kernels_pending; }

bool are_concurrent(const Work& earlier, const Work& later) {
    return later.serial < earlier.awaited_before && !later.clock.covers(*earlier.stream, earlier.serial);
}

bool has_company(const Work& work) {
    return std::any_of(busy_streams.begin(), busy_streams.end(), [&](const Stream* stream) {
        for (const auto& other : stream->pending) {
            if (other->clock.covers(*work.stream, work.serial)) return false;
            if (other->action.kind != ActionKind::Marker) return true;
        }
        return false;
    });
}

Action make_action(ActionKind kind, std::function<void()> run) {
    return {kind, current_call()->name, current_call()->stack, std::move(run)};
}

Clock ready_time(const Stream& stream) {
    // The legacy default stream and the blocking streams wait for each other.
    const bool is_legacy = &stream == &legacy_stream();
    Clock time;
    for (const Stream* other : busy_streams) {
        const bool waits = is_legacy ? !other->non_blocking : other == &legacy_stream() && !stream.non_blocking;
        if (waits || other == &stream) time.join(other->pending.back()->clock);
    }
    return time;
}

Clock enqueue(Stream& stream, Action action, const Clock& after) {
    if (running_thread != nullptr) {
        GridRun::active().defer(std::move(action));
        return {};
    }
    if (capture_instead(stream, action)) return {};
    Clock time = ready_time(stream);
    time.join(after);
    if (action.kind == ActionKind::Marker && time.has_passed()) {
        if (action.run) action.run();
        return {};
    }
    kernels_pending += action.kind == ActionKind::Kernel ? 1 : 0;
    time.include(stream, upcoming_serial);
    if (stream.pending.empty()) busy_streams.push_back(&stream);
    stream.pending.push_back(std::make_shared<Work>(Work{std::move(action), &stream, upcoming_serial++, time}));
    has_pending_work = true;
    if (stream.pending.back()->action.kind == ActionKind::HostFunction) run_even_if_never_awaited(time);
    return time;
}

void wait_for(const Clock& time) {
    if (running_thread != nullptr) {
        GridRun::active().run_deferred();
        return;
    }
    run_until(time);
    flush_device_output();
    events.host_waited();
}

void wait_for_device() { wait_for(end_of_all_work()); }

bool poll_for(const Clock& time, unsigned& polls) {
    if (!time.has_passed() && ++polls < kPollsBeforeDone) return false;
    polls = 0;
    wait_for(time);
    return true;
}

void shut_down() {
    if (running_thread != nullptr || is_in_host_function) return;
    shutting_down = true;
    // What these kernels print is lost, as it is on a GPU.
    run_until(end_of_all_work());
}

}  // namespace clinic::device
