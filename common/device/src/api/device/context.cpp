// Calls that concern the whole device.
#include <map>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"
#include "memory/variables.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

const std::map<cudaLimit, std::size_t> kFirstLimits = {
    {cudaLimitStackSize, 1024},
    {cudaLimitPrintfFifoSize, 8650752},
    {cudaLimitMallocHeapSize, kFirstHeapBytes},
    {cudaLimitDevRuntimePendingLaunchCount, 2048},
    {cudaLimitMaxL2FetchGranularity, 64},
    {cudaLimitPersistingL2CacheSize, 0},
};

std::size_t& limit_value(cudaLimit limit) {
    static std::map<cudaLimit, std::size_t> values = kFirstLimits;
    require(values.contains(limit), "this device has no such limit", cudaErrorUnsupportedLimit);
    return limit == cudaLimitMallocHeapSize ? heap_limit_bytes : values[limit];
}

}  // namespace
}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaDeviceSynchronize() {
    return api("cudaDeviceSynchronize", [] {
        if (running_thread != nullptr) {
            __clinic_removed("cudaDeviceSynchronize in device code", "a launch into cudaStreamTailLaunch");
        }
        forbid_during_capture_on(current_device().number);
        wait_for(current_device().all_work);
        refuse_after_failure();
    });
}

cudaError_t cudaDeviceReset() {
    const auto reset = [] {
        Device& device = current_device();
        wait_for(device.all_work);
        for (Allocation* allocation : live_allocations()) {
            if (!allocation->declared && allocation->device == device.number)
                release(*allocation, current_call()->stack);
        }
        close_streams(device.number);
        close_events(device.number);
        restore_variables(device.number);
        device.peers = device.flags = 0;
        for (int other = 0; other < options.devices; ++other) device_numbered(other).peers &= ~(1U << device.number);
        for (const auto& [limit, first] : kFirstLimits) limit_value(limit) = first;
        heap_was_used = printf_was_used = false;
        set_sticky_error(cudaSuccess);
        cudaGetLastError();
    };
    return api("cudaDeviceReset", reset, AfterFailure::Works);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return api("cudaDeviceSetLimit", [&] {
        constexpr std::size_t kLargestStack = std::size_t{512} * 1024;
        require(limit != cudaLimitStackSize || value <= kLargestStack, "a thread's stack holds at most 512 KiB");
        require(limit != cudaLimitMallocHeapSize || !heap_was_used, "a kernel has used the heap already");
        require(limit != cudaLimitPrintfFifoSize || !printf_was_used, "a kernel has printed already");
        if (limit == cudaLimitDevRuntimeSyncDepth) {
            return __clinic_removed("a use for cudaLimitDevRuntimeSyncDepth", "a launch into cudaStreamTailLaunch");
        }
        limit_value(limit) = limit == cudaLimitStackSize ? round_up(value, 16) : value;
    });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return api("cudaDeviceGetLimit", [&] { output(value) = limit_value(limit); });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
    return api("cudaMemGetInfo", [&] {
        if (free != nullptr) *free = options.memory_bytes - device_bytes_in_use();
        if (total != nullptr) *total = options.memory_bytes;
    });
}
