// Gives Thrust's containers their memory, through the calls that a program would make itself.
#pragma once

#include_next <thrust/system/cpp/memory_resource.h>

#include <thrust/mr/memory_resource.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda {

enum class memory_kind { device, managed, pinned };

template <memory_kind Kind, class Pointer>
class resource final : public mr::memory_resource<Pointer> {
public:
    Pointer do_allocate(::std::size_t bytes, ::std::size_t /*alignment*/ = 0) override {
        void* memory = nullptr;
        detail::require_success(Kind == memory_kind::device    ? cudaMalloc(&memory, bytes)
                                : Kind == memory_kind::managed ? cudaMallocManaged(&memory, bytes)
                                                               : cudaMallocHost(&memory, bytes));
        return Pointer(memory);
    }

    void do_deallocate(Pointer memory, ::std::size_t /*bytes*/, ::std::size_t /*alignment*/) override {
        Kind == memory_kind::pinned ? cudaFreeHost(memory.get()) : cudaFree(memory.get());
    }
};

using memory_resource = resource<memory_kind::device, pointer<void>>;
using universal_memory_resource = resource<memory_kind::managed, universal_pointer<void>>;
using universal_host_pinned_memory_resource = resource<memory_kind::pinned, universal_pointer<void>>;

}  // namespace system::cuda
THRUST_NAMESPACE_END
