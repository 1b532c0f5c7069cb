// A thread's part in an asynchronous copy that its group shares.
#pragma once

#include "clinic_cuda/base/asynchronous.h"

#if __has_include(<cuda/__barrier/aligned_size.h>)
#include <cuda/__barrier/aligned_size.h>
#elif __has_include(<cuda/__memory/aligned_size.h>)
#include <cuda/__memory/aligned_size.h>
#else
namespace cuda {
/// A size, with the promise that it and both addresses of the copy are multiples of `Alignment`.
template <size_t Alignment>
struct aligned_size_t {
    static constexpr size_t align = Alignment;
    size_t value;

    CLINIC_BOTH constexpr explicit aligned_size_t(size_t bytes) : value(bytes) {}
    CLINIC_BOTH constexpr operator size_t() const { return value; }
};
}  // namespace cuda
#endif

namespace __clinic {

template <class T>
inline constexpr size_t kPromisedAlignment = 1;
template <size_t Alignment>
inline constexpr size_t kPromisedAlignment<cuda::aligned_size_t<Alignment>> = Alignment;

template <class T>
inline constexpr size_t kAlignmentOf = alignof(T);
template <>
inline constexpr size_t kAlignmentOf<void> = 1;

struct LoneThread {
    static CLINIC_INLINE size_t thread_rank() { return 0; }
    static CLINIC_INLINE size_t size() { return 1; }
};

template <class Size, class Group, class To>
CLINIC_INLINE void start_share(const Group& group, To* to, const void* from, size_t bytes) {
#ifdef __CUDA_ARCH__
    constexpr size_t kAlignment =
        kPromisedAlignment < Size >> kAlignmentOf<To> ? kPromisedAlignment<Size> : kAlignmentOf<To>;
    __clinic_device_copy_share(to, from, bytes, kAlignment, group.thread_rank(), group.size());
#else
    if (group.thread_rank() == 0) __builtin_memcpy(to, from, bytes);
#endif
}

}  // namespace __clinic
