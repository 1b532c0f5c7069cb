// cudaEvent_t: a named point in a stream.
#include <chrono>
#include <map>

#include "call.hpp"
#include "clinic/device/host_threads.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

struct CUevent_st {
    using Time = std::chrono::steady_clock::time_point;

    unsigned flags = 0;
    int device = 0;
    unsigned polls = 0;
    // All of these describe the latest record only.
    clinic::device::Clock done;
    std::shared_ptr<Time> happened_at;
    std::shared_ptr<clinic::device::Capture> capture;
    std::vector<std::size_t> capture_frontier;

    bool is_in_open_capture() const { return capture && !capture->streams.empty(); }
};

namespace clinic::device {
namespace {

/// A handle is a number that is never used again, so one that was destroyed is always recognised.
std::map<cudaEvent_t, CUevent_st> open_events;
Address latest_event_handle = 0x1000;

constexpr const char* kOnlyInGraph = "its event was last recorded in a capture, and so marks no time outside that";

CUevent_st& event_of(cudaEvent_t handle) {
    const auto found = open_events.find(handle);
    require_open(found != open_events.end(), "its event was never created, or has been destroyed");
    return found->second;
}

CUevent_st& event_outside_capture(cudaEvent_t handle) {
    CUevent_st& event = event_of(handle);
    if (event.is_in_open_capture()) event.capture->invalid = true;
    require(!event.is_in_open_capture(), "its event was recorded in a stream that is being captured",
            cudaErrorCapturedEvent);
    require(!event.capture, kOnlyInGraph);
    return event;
}

cudaError_t create_event(const char* call, cudaEvent_t* handle, unsigned flags) {
    return api(call, [&] {
        require((flags & ~(cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess)) == 0,
                "it does not know these flags");
        require((flags & cudaEventInterprocess) == 0 || (flags & cudaEventDisableTiming) != 0,
                "an event for other processes needs cudaEventDisableTiming");
        output(handle) = pointer_to<CUevent_st>(latest_event_handle += sizeof(Address));
        open_events[*handle] = {flags, current_device().number};
    });
}

}  // namespace

void close_events(int device) {
    std::erase_if(open_events, [&](const auto& entry) { return entry.second.device == device; });
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaEventCreate(cudaEvent_t* event) { return create_event("cudaEventCreate", event, 0); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
    return create_event("cudaEventCreateWithFlags", event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
    return api("cudaEventDestroy", [&] {
        event_of(event);
        open_events.erase(event);
    });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    return api("cudaEventRecord", [&] {
        CUevent_st& recorded = event_of(event);
        Stream& target = stream_of(stream);
        if (recorded.device != target.device) {
            refuse(cudaErrorInvalidResourceHandle,
                   fmt::format("its event belongs to device {}, and its stream to device {}", recorded.device,
                               target.device),
                   "An event belongs to the device that was current when it was created. Any stream may wait for it, "
                   "but only that device's can record it.");
        }
        recorded = {.flags = recorded.flags,
                    .device = recorded.device,
                    .capture = target.capture,
                    .capture_frontier = target.capture_frontier};
        if (target.capture) return;
        recorded.happened_at = std::make_shared<CUevent_st::Time>();
        recorded.done = enqueue(target, make_action(ActionKind::Marker, [time = recorded.happened_at] {
                                    *time = std::chrono::steady_clock::now();
                                }));
        events.event_recorded(target);
    });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
    if (flags != cudaEventRecordDefault) __clinic_unsupported("cudaEventRecordExternal");
    return cudaEventRecord(event, stream);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    return api("cudaStreamWaitEvent", [&] {
        require(flags <= cudaEventWaitExternal, "it does not know these flags");
        const CUevent_st& awaited = event_of(event);
        Stream& target = stream_of(stream);
        if (target.capture && flags == cudaEventWaitExternal) __clinic_unsupported("cudaEventWaitExternal");
        if (awaited.is_in_open_capture()) return join_capture(target, awaited.capture, awaited.capture_frontier);
        if (awaited.capture && target.capture) target.capture->invalid = true;
        require(!awaited.capture, kOnlyInGraph);
        if (!target.capture) return void(enqueue(target, make_action(ActionKind::Marker), awaited.done));
        if (awaited.happened_at) {
            spoil(*target.capture, cudaErrorStreamCaptureIsolation,
                  "its stream is being captured, and its event was recorded outside the capture",
                  "A graph cannot depend on work that is not in it. Let the stream in which the graph is launched wait "
                  "for the event.");
        }
    });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return api("cudaEventQuery", [&] {
        CUevent_st& queried = event_outside_capture(event);
        forbid_during_capture();
        if (!poll_for(queried.done, queried.polls)) return cudaErrorNotReady;
        refuse_after_failure();
        return cudaSuccess;
    });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    return api("cudaEventSynchronize", [&] {
        const Clock& done = event_outside_capture(event).done;
        forbid_during_capture();
        wait_for(done);
        refuse_after_failure();
    });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
    return api("cudaEventElapsedTime", [&] {
        float& result = output(milliseconds);
        const CUevent_st& first = event_outside_capture(start);
        CUevent_st& last = event_outside_capture(end);
        require(first.happened_at && last.happened_at, "one of its events was never recorded",
                cudaErrorInvalidResourceHandle);
        require(((first.flags | last.flags) & cudaEventDisableTiming) == 0,
                "one of its events was created with cudaEventDisableTiming", cudaErrorInvalidResourceHandle);
        require(first.device == last.device, "its events belong to different devices", cudaErrorInvalidResourceHandle);
        Clock both = first.done;
        both.join(last.done);
        const bool is_ready = has_passed(both) || poll_for(both, last.polls);
        if (is_ready) learn(both);
        events.elapsed_time_asked(is_ready);
        if (!is_ready) return cudaErrorNotReady;
        result = std::chrono::duration<float, std::milli>(*last.happened_at - *first.happened_at).count();
        return cudaSuccess;
    });
}

cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t* handle, cudaEvent_t event) {
    return api("cudaIpcGetEventHandle", [&] {
        require((event_of(event).flags & cudaEventInterprocess) != 0, "its event lacks cudaEventInterprocess",
                cudaErrorInvalidResourceHandle);
        output(handle) = {};
    });
}
