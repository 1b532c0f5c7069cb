// Copies within the device, and between it and the host.
#pragma once

#include_next <thrust/system/cpp/detail/copy.h>

#include <thrust/detail/raw_pointer_cast.h>
#include <thrust/type_traits/is_contiguous_iterator.h>

#include <vector>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class From, class To>
inline constexpr bool kIsByteCopy = thrust::is_contiguous_iterator_v<From>&& thrust::is_contiguous_iterator_v<
    To>&& ::std::is_same_v<value_of<From>, value_of<To>>&& ::std::is_trivially_copyable_v<value_of<From>>;

template <class From, class To>
CLINIC_BOTH To copy_as_bytes(queue queue, From first, index count, To output, cudaMemcpyKind kind) {
    if (count <= 0) return output;
    copy_bytes(queue, thrust::raw_pointer_cast(&*output), thrust::raw_pointer_cast(&*first),
               count * sizeof(value_of<From>), kind);
    return output + count;
}

/// Keeps std::vector from packing values of type bool.
template <class T>
struct boxed {
    T value;
};

template <class Policy, class From, class Size, class To>
CLINIC_BOTH To copy_n(execution_policy<Policy>& policy, From first, Size count, To output) {
    if constexpr (kIsByteCopy<From, To>) {
        return detail::copy_as_bytes(queue_of(policy), first, count, output, cudaMemcpyDeviceToDevice);
    } else {
        for_each_index(queue_of(policy), count, [=](index at) { *(output + at) = *(first + at); });
        return output + count;
    }
}

template <class From, class Size, class To>
To copy_n(crossing<true>& /*policy*/, From first, Size count, To output) {
    if constexpr (kIsByteCopy<From, To>) {
        return detail::copy_as_bytes({}, first, count, output, cudaMemcpyHostToDevice);
    } else {
        using T = value_of<From>;
        ::std::vector<boxed<T>> on_host;
        for (Size at = 0; at < count; ++at, ++first) on_host.push_back({*first});
        const scratch<T> on_device(count);
        copy_bytes({}, on_device.data, on_host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
        tag device;
        return detail::copy_n(device, on_device.data, count, output);
    }
}

template <class From, class Size, class To>
To copy_n(crossing<false>& /*policy*/, From first, Size count, To output) {
    if constexpr (kIsByteCopy<From, To>) {
        return detail::copy_as_bytes({}, first, count, output, cudaMemcpyDeviceToHost);
    } else {
        using T = value_of<From>;
        struct alignas(T) raw {
            unsigned char bytes[sizeof(T)];
        };
        ::std::vector<raw> on_host(count);
        if constexpr (thrust::is_contiguous_iterator_v<From>) {
            detail::copy_as_bytes({}, first, count, on_host.data(), cudaMemcpyDeviceToHost);
        } else {
            const scratch<T> on_device(count);
            for_each_index({}, count,
                           [=, values = on_device.data](index at) { detail::construct(values + at, *(first + at)); });
            detail::copy_as_bytes({}, on_device.data, count, on_host.data(), cudaMemcpyDeviceToHost);
        }
        for (raw& value : on_host) {
            *output = reinterpret_cast<T&>(value);
            ++output;
        }
        return output;
    }
}

template <class Policy, class From, class To>
CLINIC_BOTH To copy(execution_policy<Policy>& policy, From first, From last, To output) {
    return detail::copy_n(policy, first, last - first, output);
}

template <bool ToDevice, class From, class To>
To copy(crossing<ToDevice>& policy, From first, From last, To output) {
    if constexpr (::std::is_convertible_v<typename iterator_traversal<From>::type, random_access_traversal_tag>) {
        return detail::copy_n(policy, first, last - first, output);
    } else {
        // Such a range may bear reading only once.
        const ::std::vector<value_of<From>> values(first, last);
        return detail::copy_n(policy, values.begin(), values.size(), output);
    }
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
