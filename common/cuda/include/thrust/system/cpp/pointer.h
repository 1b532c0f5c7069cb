// Pointers that Thrust knows to be the device's.
#pragma once

#include_next <thrust/system/cpp/pointer.h>

#include <thrust/system/cpp/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system::cuda {

template <class T>
using reference = thrust::tagged_reference<T, tag>;
template <class T>
using pointer = thrust::pointer<T, tag, reference<T>>;
template <class T>
using universal_pointer = thrust::pointer<T, tag, ::std::add_lvalue_reference_t<T>>;

}  // namespace system::cuda
THRUST_NAMESPACE_END
