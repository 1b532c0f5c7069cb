// The allocators of the device's containers.
#pragma once

#include_next <thrust/system/cpp/memory.h>

#include <thrust/mr/allocator.h>

THRUST_NAMESPACE_BEGIN
namespace system::cuda {

template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace system::cuda
THRUST_NAMESPACE_END
