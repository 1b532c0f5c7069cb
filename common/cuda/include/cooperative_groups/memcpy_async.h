// A copy that a group shares. The data is there once the group has waited.
#pragma once

#include "clinic_cuda/groups/copy_share.h"
#include "cooperative_groups.h"

namespace cooperative_groups {

template <class Group, class To, class Size>
CLINIC_DEVICE_INLINE void memcpy_async(const Group& group, To* to, const void* from, const Size& bytes) {
    __clinic::start_share<Size>(group, to, from, bytes);
    __clinic_device_commit_copies();
}

template <class Group, class T, class ToCount, class FromCount>
CLINIC_DEVICE_INLINE void memcpy_async(const Group& group, T* to, const ToCount& to_count, const T* from,
                                       const FromCount& from_count) {
    const size_t room = to_count;
    const size_t count = from_count;
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <unsigned CopiesLeft, class Group>
CLINIC_DEVICE_INLINE void wait_prior(const Group& group) {
    __clinic_device_await_copies(CopiesLeft);
    group.sync();
}

template <class Group>
CLINIC_DEVICE_INLINE void wait(const Group& group) {
    wait_prior<0>(group);
}

}  // namespace cooperative_groups
