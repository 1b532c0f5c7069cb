// Thrust's CPU system would take this memory from the host's heap, where kernels may not go.
#pragma once

#include <thrust/device_ptr.h>
#include <thrust/system/cpp/memory_resource.h>

THRUST_NAMESPACE_BEGIN

inline device_ptr<void> device_malloc(std::size_t bytes) {
    return device_ptr<void>(system::cpp::cuda_resource<false>().do_allocate(bytes, 1));
}

template <class T>
device_ptr<T> device_malloc(std::size_t count) {
    return device_ptr<T>(static_cast<T*>(device_malloc(count * sizeof(T)).get()));
}

inline void device_free(device_ptr<void> memory) { cudaFree(memory.get()); }

THRUST_NAMESPACE_END
