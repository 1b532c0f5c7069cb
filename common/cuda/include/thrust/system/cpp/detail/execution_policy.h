// The device's policies, and the one for work that crosses between host and device.
#pragma once

#include_next <thrust/system/cpp/detail/execution_policy.h>

#include <thrust/detail/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

struct tag;

template <class Derived>
struct execution_policy;

template <>
struct execution_policy<tag> : thrust::execution_policy<tag> {
    using tag_type = tag;
};

struct tag : execution_policy<tag> {};

template <class Derived>
struct execution_policy : thrust::execution_policy<Derived> {
    using tag_type = tag;
    CLINIC_BOTH operator tag() const { return {}; }
};

/// Where an algorithm's kernels go, and whether the host waits for them.
struct queue {
    cudaStream_t stream = nullptr;
    bool waits = true;
};

template <class Derived>
struct queued_policy : execution_policy<Derived> {
    queue chosen;

    CLINIC_BOTH Derived on(cudaStream_t stream) const {
        Derived copy = static_cast<const Derived&>(*this);
        copy.chosen.stream = stream;
        return copy;
    }
};

template <class Derived>
CLINIC_BOTH queue queue_of(const execution_policy<Derived>& policy) {
    if constexpr (::std::is_base_of_v<queued_policy<Derived>, Derived>) {
        return static_cast<const Derived&>(policy).chosen;
    } else {
        return {};
    }
}

template <bool ToDevice>
struct crossing : thrust::execution_policy<crossing<ToDevice>> {};

template <class Host, class Device>
CLINIC_BOTH crossing<true> select_system(const cpp::execution_policy<Host>&, execution_policy<Device>&) {
    return {};
}

template <class Device, class Host>
CLINIC_BOTH crossing<false> select_system(execution_policy<Device>&, const cpp::execution_policy<Host>&) {
    return {};
}

}  // namespace system::cuda::detail

namespace system::cuda {
using detail::execution_policy;
using detail::tag;
}  // namespace system::cuda

namespace cuda {
using namespace system::cuda;
}
THRUST_NAMESPACE_END
