// Reads and writes one element, as `vector[i]` does.
#pragma once

#include_next <thrust/system/cpp/detail/assign_value.h>

#include <thrust/detail/raw_pointer_cast.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class Policy, class Pointer>
CLINIC_BOTH value_of<Pointer> get_value(execution_policy<Policy>& policy, Pointer pointer) {
    return read_back<value_of<Pointer>>(queue_of(policy), thrust::raw_pointer_cast(pointer));
}

template <class Pointer>
CLINIC_BOTH void set_value(Pointer pointer, const value_of<Pointer>& value) {
    if (kOnDevice) {
        *thrust::raw_pointer_cast(pointer) = value;
    } else {
        copy_bytes({}, thrust::raw_pointer_cast(pointer), &value, sizeof value, cudaMemcpyHostToDevice);
    }
}

template <class Policy, class To, class From>
CLINIC_BOTH void assign_value(execution_policy<Policy>& policy, To to, From from) {
    detail::set_value(to, detail::get_value(policy, from));
}

// Thrust names the destination first here, so these crossings point the other way.
template <class To, class From>
CLINIC_BOTH void assign_value(crossing<false>& /*policy*/, To to, From from) {
    detail::set_value(to, *thrust::raw_pointer_cast(from));
}

template <class To, class From>
CLINIC_BOTH void assign_value(crossing<true>& /*policy*/, To to, From from) {
    *thrust::raw_pointer_cast(to) = read_back<value_of<From>>({}, thrust::raw_pointer_cast(from));
}

template <class Policy, class One, class Other>
CLINIC_BOTH void iter_swap(execution_policy<Policy>& policy, One one, Other other) {
    const value_of<One> first = detail::get_value(policy, one);
    detail::assign_value(policy, one, other);
    detail::set_value(other, first);
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
