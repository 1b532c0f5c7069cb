#include <algorithm>
#include <array>
#include <set>

#include "call.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

constexpr int kHighestPriority = -5;

std::set<cudaStream_t> open_streams;
/// The file that is making a call was built with `--default-stream per-thread`.
thread_local bool default_is_per_thread = false;
bool was_reset = false;

cudaError_t create_stream(const char* call, cudaStream_t* handle, unsigned flags, int priority) {
    return api(call, [&] {
        require(flags <= cudaStreamNonBlocking, "it does not know these flags");
        output(handle) = nullptr;
        Stream& stream = new_stream(current_device().number, StreamKind::Created);
        stream.non_blocking = flags == cudaStreamNonBlocking;
        stream.priority = std::clamp(priority, kHighestPriority, 0);
        stream.made_at = current_call()->stack;
        stream.result_variable = address_of(handle);
        *handle = *open_streams.insert(reinterpret_cast<cudaStream_t>(&stream)).first;
    });
}

}  // namespace

void close_streams(int device) {
    std::erase_if(open_streams, [&](cudaStream_t handle) { return stream_of(handle).device == device; });
    was_reset = true;
}

void require_open(bool is_open, const char* reason) {
    if (is_open) return;
    refuse(cudaErrorInvalidResourceHandle, reason,
           was_reset ? "cudaDeviceReset destroys every stream and event, so make it the last CUDA call." : "");
}

Stream& stream_of(cudaStream_t handle) {
    const Device& device = current_device();
    if (handle == nullptr) handle = default_is_per_thread ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy || running_thread != nullptr) return *device.legacy_stream;
    if (handle == cudaStreamPerThread) {
        thread_local std::array<Stream*, kMostDevices> own{};
        if (own[device.number] == nullptr) own[device.number] = &new_stream(device.number, StreamKind::PerThread);
        return *own[device.number];
    }
    require_open(open_streams.contains(handle), "its stream was never created, or has been destroyed");
    return *reinterpret_cast<Stream*>(handle);
}

}  // namespace clinic::device

using namespace clinic::device;

/// The compiler puts this around each runtime call of a file that has such a default stream.
extern "C" void __clinic_default_is_per_thread(std::uint64_t is_on) { default_is_per_thread = is_on != 0; }

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return create_stream("cudaStreamCreate", stream, 0, 0); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return create_stream("cudaStreamCreateWithFlags", stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return create_stream("cudaStreamCreateWithPriority", stream, flags, priority);
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    return api("cudaStreamGetFlags",
               [&] { output(flags) = stream_of(stream).non_blocking ? cudaStreamNonBlocking : cudaStreamDefault; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    return api("cudaStreamGetPriority", [&] { output(priority) = stream_of(stream).priority; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
    return api("cudaStreamGetDevice", [&] { output(device) = stream_of(stream).device; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
    return api("cudaStreamGetId", [&] { output(id) = stream_of(stream).number + 1; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return api("cudaStreamDestroy", [&] {
        require_open(open_streams.erase(stream) == 1, "its stream was never created, or has been destroyed already");
    });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return api("cudaStreamSynchronize", [&] {
        const Stream& target = stream_of(stream);
        forbid_during_capture(target);
        forbid_during_capture();
        wait_for(ready_time(target));
        refuse_after_failure();
    });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return api("cudaStreamQuery", [&] {
        Stream& target = stream_of(stream);
        forbid_during_capture(target);
        forbid_during_capture();
        if (!poll_for(target.kind == StreamKind::Legacy ? ready_time(target) : target.end, target.polls))
            return cudaErrorNotReady;
        refuse_after_failure();
        return cudaSuccess;
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* user_data) {
    return api("cudaLaunchHostFunc", [&] {
        require(function != nullptr, "its function is null");
        enqueue(stream_of(stream), make_action(ActionKind::HostFunction, [=] { function(user_data); }));
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* user_data, unsigned flags) {
    return api("cudaStreamAddCallback", [&] {
        require(callback != nullptr, "its callback is null");
        require(flags == 0, "its flags must be 0");
        forbid_during_capture(stream_of(stream));
        enqueue(stream_of(stream),
                make_action(ActionKind::HostFunction, [=] { callback(stream, cudaSuccess, user_data); }));
    });
}
