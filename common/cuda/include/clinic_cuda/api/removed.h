// Calls that CUDA 13 no longer has and books still teach. Each works, and leaves a note that names its replacement.
#pragma once

#include "clinic_cuda/base/entry_points.h"
#include "cuda_runtime_api.h"

#define CLINIC_RENAMED(old_name, new_name)                       \
    template <class... Arguments>                                \
    CLINIC_INLINE cudaError_t old_name(Arguments... arguments) { \
        __clinic_removed(#old_name, #new_name);                  \
        return new_name(arguments...);                           \
    }
CLINIC_RENAMED(cudaThreadSynchronize, cudaDeviceSynchronize)
CLINIC_RENAMED(cudaThreadExit, cudaDeviceReset)
CLINIC_RENAMED(cudaThreadSetLimit, cudaDeviceSetLimit)
CLINIC_RENAMED(cudaThreadGetLimit, cudaDeviceGetLimit)
CLINIC_RENAMED(cudaThreadSetCacheConfig, cudaDeviceSetCacheConfig)
CLINIC_RENAMED(cudaThreadGetCacheConfig, cudaDeviceGetCacheConfig)
#undef CLINIC_RENAMED

namespace __clinic {
CLINIC_INLINE cudaMemLocation location_of(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
}  // namespace __clinic

inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device, cudaStream_t stream = nullptr) {
    __clinic_removed("cudaMemPrefetchAsync with a device number", "cudaMemPrefetchAsync with a cudaMemLocation");
    return cudaMemPrefetchAsync(pointer, size, __clinic::location_of(device), 0, stream);
}

inline cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device) {
    __clinic_removed("cudaMemAdvise with a device number", "cudaMemAdvise with a cudaMemLocation");
    return cudaMemAdvise(pointer, size, advice, __clinic::location_of(device));
}

inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                            size_t count) {
    __clinic_removed("cudaGraphAddDependencies without edge data", "cudaGraphAddDependencies with a null edgeData");
    return cudaGraphAddDependencies(graph, from, to, nullptr, count);
}

#ifdef __CUDACC__
#include "clinic_cuda/device/warp.h"

// The old warp operations act on whichever lanes arrive together.
#define CLINIC_OLD_VOTE(Result, name)                                    \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE Result name(int predicate) { \
        __clinic_removed(#name, #name "_sync");                          \
        return name##_sync(__activemask(), predicate);                   \
    }
CLINIC_OLD_VOTE(int, __all)
CLINIC_OLD_VOTE(int, __any)
CLINIC_OLD_VOTE(unsigned, __ballot)
#undef CLINIC_OLD_VOTE

#define CLINIC_OLD_SHUFFLE(name)                                        \
    template <class T>                                                  \
    CLINIC_DEVICE_INLINE auto name(T value, int lane, int width = 32) { \
        __clinic_removed(#name, #name "_sync");                         \
        return name##_sync(__activemask(), value, lane, width);         \
    }
CLINIC_OLD_SHUFFLE(__shfl)
CLINIC_OLD_SHUFFLE(__shfl_up)
CLINIC_OLD_SHUFFLE(__shfl_down)
CLINIC_OLD_SHUFFLE(__shfl_xor)
#undef CLINIC_OLD_SHUFFLE
#endif
