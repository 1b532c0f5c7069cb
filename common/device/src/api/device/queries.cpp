// Choosing the device, its settings that change only speed, and occupancy.
#include <bit>

#include "api/launching.hpp"
#include "call.hpp"
#include "cuda_profiler_api.h"
#include "limits.hpp"
#include "streams/devices.hpp"

using namespace clinic::device;

namespace {

cudaFuncCache cache_preference = cudaFuncCachePreferNone;

template <class T>
cudaError_t answer(const char* call, T* result, T value) {
    return api(
        call, [&] { output(result) = value; }, AfterFailure::Works);
}

cudaError_t tune_kernel(const char* call, const void* kernel) {
    return api(call, [&] {
        try {
            kernel_of(kernel);
        } catch (const Refusal& refusal) {
            refuse(cudaErrorInvalidResourceHandle, refusal.reason);
        }
    });
}

}  // namespace

cudaError_t cudaGetDeviceCount(int* count) { return answer("cudaGetDeviceCount", count, options.devices); }
cudaError_t cudaGetDevice(int* device) {
    return api(
        "cudaGetDevice", [&] { output(device) = current_device().number; }, AfterFailure::Works);
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
    return answer("cudaChooseDevice", device, 0);
}
cudaError_t cudaDriverGetVersion(int* version) { return answer("cudaDriverGetVersion", version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer("cudaRuntimeGetVersion", version, CUDART_VERSION); }
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }

cudaError_t cudaSetDevice(int device) {
    return api(
        "cudaSetDevice",
        [&] {
            require_device(device);
            choose_device(device);
        },
        AfterFailure::Works);
}

cudaError_t cudaInitDevice(int device, unsigned /*device_flags*/, unsigned /*flags*/) {
    return api("cudaInitDevice", [&] { require_device(device); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return api("cudaDeviceGetStreamPriorityRange", [&] {
        if (least != nullptr) *least = 0;
        if (greatest != nullptr) *greatest = -5;
    });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return api("cudaSetDeviceFlags", [&] {
        require((flags & ~cudaDeviceMask) == 0, "it does not know these flags");
        require(std::popcount(flags & cudaDeviceScheduleMask) <= 1, "it was given more than one way to schedule");
        current_device().flags = flags;
    });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return api("cudaGetDeviceFlags", [&] { output(flags) = current_device().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return api("cudaDeviceSetCacheConfig", [&] { cache_preference = preference; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return api("cudaDeviceGetCacheConfig", [&] { output(preference) = cache_preference; });
}

// Banks have been four bytes wide on every GPU since 2014, whatever a program asks for.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) {
    return api("cudaDeviceSetSharedMemConfig", [] {});
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return answer("cudaDeviceGetSharedMemConfig", banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
    return tune_kernel("cudaFuncSetCacheConfig", kernel);
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*banks*/) {
    return tune_kernel("cudaFuncSetSharedMemConfig", kernel);
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int threads,
                                                          size_t shared_bytes) {
    return api("cudaOccupancyMaxActiveBlocksPerMultiprocessor", [&] {
        const Kernel& known = kernel_of(kernel);
        require(threads > 0, "a block needs at least one thread");
        const bool fits =
            threads <= static_cast<int>(kThreadsPerBlock) && shared_bytes <= known.max_dynamic_shared_bytes;
        constexpr std::size_t kSharedGranule = 128;
        const std::size_t needed = round_up(shared_bytes + known.facts.static_shared_bytes, kSharedGranule);
        output(blocks) = fits ? static_cast<int>(resident_blocks(threads, needed)) : 0;
    });
}
