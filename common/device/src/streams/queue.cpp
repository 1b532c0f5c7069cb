#include "streams/queue.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "call.hpp"
#include "clinic/device/host_threads.hpp"
#include "memory/variables.hpp"
#include "streams/capture.hpp"
#include "streams/idle_host.hpp"
#include "threads/grid_run.hpp"
#include "threads/printing.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

constexpr unsigned kPollsBeforeDone = 8;

/// Each stream that has pending work, by the serial of its oldest.
std::map<std::uint64_t, Stream*> busy_streams;
/// The latest work of each stream that has run, and the latest transfer left under way, until all threads know of it.
using LatestWork = std::map<const Stream*, std::uint64_t>;
LatestWork unawaited_work;
LatestWork under_way;
std::uint64_t upcoming_serial = 1;
std::uint64_t kernels_pending = 0;
const Work* current_work = nullptr;
bool shutting_down = false;

/// A host function knows what came before it in its stream, and not what the thread that happens to run it knows.
void run_host_function(const Work& work) {
    Clock own = exchange_known(work.clock);
    is_in_host_function = true;
    work.action.run();
    is_in_host_function = false;
    exchange_known(std::move(own));
}

void run_next_in(Stream& stream) {
    const std::shared_ptr<Work> work = stream.pending.front();
    const Action& action = work->action;
    const bool is_host_function = action.kind == ActionKind::HostFunction;
    if (shutting_down) events.left_pending(*work);
    // At exit, the data of a host function may be gone with main's frame.
    if (action.run && sticky_error() == cudaSuccess && !(shutting_down && is_host_function)) {
        current_work = work.get();
        use_variables_of(stream.device);
        events.work_started(work);
        are_other_streams_busy = busy_streams.size() > 1;
        is_host_function ? run_host_function(*work) : action.run();
        current_work = nullptr;
    }
    if (action.kind != ActionKind::Marker) unawaited_work[&stream] = work->serial;
    kernels_pending -= action.kind == ActionKind::Kernel ? 1 : 0;
    stream.pending.pop_front();
    busy_streams.erase(work->serial);
    if (!stream.pending.empty()) busy_streams.emplace(stream.pending.front()->serial, &stream);
    has_pending_work = !busy_streams.empty();
    events.work_finished(*work);
}

/// The stream with the oldest pending work that `time` covers, among those whose oldest comes after `serial`.
Stream* next_covered(const Clock& time, std::uint64_t serial) {
    for (auto busy = busy_streams.upper_bound(serial);
         busy != busy_streams.end() && busy->first <= time.newest_serial(); ++busy) {
        if (time.covers(*busy->second, busy->first)) return busy->second;
    }
    return nullptr;
}

void run_until(const Clock& time) {
    std::uint64_t serial = 0;
    while (Stream* stream = next_covered(time, serial)) {
        serial = stream->pending.front()->serial;
        run_next_in(*stream);
    }
}

Clock end_of_all_work() {
    Clock time;
    for (int device = 0; device < options.devices; ++device) time.join(device_numbered(device).all_work);
    return time;
}

std::shared_ptr<Work> append(Stream& stream, Action action, const Clock& after) {
    Device& device = device_numbered(stream.device);
    const std::uint64_t serial = upcoming_serial++;
    stream.end = ready_time(stream);
    stream.end.join(after);
    stream.end.join(known_to_host());
    stream.end.include(stream, serial);
    for (Clock* total : {&device.all_work, stream.non_blocking ? nullptr : &device.blocking_work}) {
        if (total == nullptr) continue;
        // A whole join costs more, and adds nothing that the one thread does not know.
        total->join(has_other_host_threads() ? stream.end : after);
        total->include(stream, serial);
    }
    note_all_is_known(false);
    return std::make_shared<Work>(Work{std::move(action), &stream, serial, stream.end});
}

void forget_what_all_know(LatestWork& latest) {
    while (!latest.empty() && is_known_to_all(*latest.begin()->first, latest.begin()->second))
        latest.erase(latest.begin());
}

}  // namespace

const Work* running_work() { return current_work; }

std::uint64_t next_work_serial() { return upcoming_serial; }

std::uint64_t pending_kernels() { return kernels_pending; }

bool has_company(const Work& work) {
    return has_other_host_threads() || std::any_of(busy_streams.begin(), busy_streams.end(), [&](const auto& busy) {
               for (const auto& other : busy.second->pending) {
                   if (work.is_before(other->clock)) return false;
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
    const Device& device = device_numbered(stream.device);
    Clock time = stream.end;
    time.join(device.floor);
    if (!stream.non_blocking)
        time.join(stream.kind == StreamKind::Legacy ? device.blocking_work : device.legacy_stream->end);
    return time;
}

bool has_passed(const Clock& time) {
    const Stream* newest = time.newest_stream();
    if (newest != nullptr && !newest->pending.empty() && newest->pending.front()->serial <= time.newest_serial())
        return false;
    return next_covered(time, 0) == nullptr;
}

Clock enqueue(Stream& stream, Action action, const Clock& after) {
    if (running_thread != nullptr) {
        GridRun::active().defer(std::move(action));
        return {};
    }
    if (capture_instead(stream, action)) return {};
    const bool is_due = action.kind == ActionKind::Marker && has_passed(after) && has_passed(ready_time(stream));
    const std::shared_ptr<Work> work = append(stream, std::move(action), after);
    if (is_due) {
        if (work->action.run) work->action.run();
        return work->clock;
    }
    kernels_pending += work->action.kind == ActionKind::Kernel ? 1 : 0;
    if (stream.pending.empty()) busy_streams.emplace(work->serial, &stream);
    stream.pending.push_back(work);
    has_pending_work = has_unawaited_work = true;
    if (work->action.kind == ActionKind::HostFunction) run_even_if_never_awaited(work->clock);
    return work->clock;
}

std::shared_ptr<const Work> leave_under_way(Stream& stream) {
    std::shared_ptr<const Work> work = append(stream, make_action(ActionKind::Transfer), {});
    under_way[&stream] = work->serial;
    return work;
}

void settle_work() {
    forget_what_all_know(unawaited_work);
    forget_what_all_know(under_way);
    if (has_pending_work || !unawaited_work.empty()) return;
    if (under_way.empty()) note_all_is_known(true);
    if (has_unawaited_work.exchange(false)) events.all_awaited();
}

void wait_for(const Clock& time) {
    if (running_thread != nullptr) {
        GridRun::active().run_deferred();
        return;
    }
    run_until(time);
    learn(time);
    settle_work();
    flush_device_output();
    events.host_waited();
}

void wait_for_all_work() { wait_for(end_of_all_work()); }

bool poll_for(const Clock& time, unsigned& polls) {
    if (!has_passed(time) && ++polls < kPollsBeforeDone) return false;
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
