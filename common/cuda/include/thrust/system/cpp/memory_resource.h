// Gives Thrust's containers device memory, so that kernels may use their pointers and the host may not.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/mr/fancy_pointer_resource.h>
#include <thrust/mr/memory_resource.h>
#include <thrust/system/cpp/pointer.h>

#include <new>

THRUST_NAMESPACE_BEGIN
namespace system::cpp {

template <bool Managed>
class cuda_resource final : public mr::memory_resource<> {
public:
    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override {
        void* memory = nullptr;
        if ((Managed ? cudaMallocManaged(&memory, bytes) : cudaMalloc(&memory, bytes)) != cudaSuccess)
            throw std::bad_alloc();
        return memory;
    }

    void do_deallocate(void* memory, std::size_t /*bytes*/, std::size_t /*alignment*/) override { cudaFree(memory); }
};

using memory_resource = mr::fancy_pointer_resource<cuda_resource<false>, pointer<void>>;
using universal_memory_resource = mr::fancy_pointer_resource<cuda_resource<true>, universal_pointer<void>>;
using universal_host_pinned_memory_resource = universal_memory_resource;

}  // namespace system::cpp
THRUST_NAMESPACE_END
