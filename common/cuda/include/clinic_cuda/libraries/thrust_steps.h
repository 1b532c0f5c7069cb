// What the primitives of our Thrust system are made of. On the host a step is a kernel, and in a kernel it is a loop.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/detail/function.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/system/cpp/detail/execution_policy.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system_error.h>

#include <cstdlib>
#include <cstring>
#include <new>

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

// A constant and not an #if, so that the device side too sees which kernels the host launches.
#ifdef __CUDA_ARCH__
inline constexpr bool kOnDevice = true;
#else
inline constexpr bool kOnDevice = false;
#endif

using index = ::std::ptrdiff_t;

template <class Iterator>
using value_of = typename ::cuda::std::iterator_traits<Iterator>::value_type;

/// Calls a user's function with plain references in place of Thrust's wrapped ones.
template <class Result, class Function>
using plain = thrust::detail::wrapped_function<Function, Result>;

CLINIC_INLINE index parts_of(index count, index size) { return (count + size - 1) / size; }

inline void require_success(cudaError_t status) {
    if (status == cudaErrorMemoryAllocation) throw ::std::bad_alloc();
    if (status != cudaSuccess) throw thrust::system_error(status, thrust::cuda_category());
}

#ifdef __CUDA__
template <class Step>
__global__ void thrust_algorithm(index count, Step step) {
    const index at = index{blockIdx.x} * blockDim.x + threadIdx.x;
    if (at < count) step(at);
}
#endif

/// Gives each index below `count` to a thread of its own.
template <class Step>
void launch(queue queue, index count, Step step) {
#ifdef __CUDA__
    constexpr unsigned kThreads = 256;
    if (count > 0) thrust_algorithm<<<parts_of(count, kThreads), kThreads, 0, queue.stream>>>(count, step);
    if (queue.waits) require_success(cudaStreamSynchronize(queue.stream));
#else
    static_assert(sizeof(Step) == 0, "Thrust's algorithms on device memory must be called from a .cu file");
#endif
}

template <class Step>
CLINIC_BOTH void for_each_index(queue queue, index count, Step step) {
    if (!kOnDevice) return launch(queue, count, step);
    for (index at = 0; at < count; ++at) step(at);
}

CLINIC_INLINE void copy_bytes(queue queue, void* to, const void* from, ::std::size_t bytes, cudaMemcpyKind kind) {
    if (bytes == 0) return;
    if (kOnDevice) {
        __builtin_memcpy(to, from, bytes);
    } else {
        require_success(cudaMemcpyAsync(to, from, bytes, kind, queue.stream));
        if (queue.waits) require_success(cudaStreamSynchronize(queue.stream));
    }
}

template <class T>
CLINIC_BOTH T read_back(queue queue, const T* value) {
    if (kOnDevice) return *value;
    alignas(T) unsigned char bytes[sizeof(T)];
    copy_bytes({queue.stream}, bytes, value, sizeof(T), cudaMemcpyDeviceToHost);
    return *reinterpret_cast<T*>(bytes);
}

CLINIC_INLINE void* allocate_bytes(::std::size_t bytes) {
    if (kOnDevice) return ::malloc(bytes);
    void* memory = nullptr;
    require_success(cudaMalloc(&memory, bytes));
    return memory;
}

CLINIC_INLINE void free_bytes(void* memory) {
    if (kOnDevice) return ::free(memory);
    cudaFree(memory);
}

/// Room on the device for values that are not constructed yet.
template <class T>
struct scratch {
    T* const data;

    CLINIC_BOTH explicit scratch(index count) : data(static_cast<T*>(allocate_bytes(count * sizeof(T)))) {}
    CLINIC_BOTH ~scratch() { free_bytes(data); }
    scratch(const scratch&) = delete;
    scratch& operator=(const scratch&) = delete;
};

template <class T, class Value>
CLINIC_BOTH void construct(T* place, Value&& value) {
    ::new (static_cast<void*>(place)) T(static_cast<Value&&>(value));
}

/// For an algorithm whose steps depend on each other. `work` gives the end of what it wrote at `output`.
template <class Output, class Work>
CLINIC_BOTH Output in_one_thread(queue queue, Output output, Work work) {
    const scratch<index> written(1);
    for_each_index(queue, 1, [=, count = written.data](index) mutable { *count = work() - output; });
    return output + read_back(queue, written.data);
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
