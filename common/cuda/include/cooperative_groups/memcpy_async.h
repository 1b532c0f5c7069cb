// A copy that a group shares. Each member copies its part at once, so a missing wait shows as a race.
#pragma once

#include "cooperative_groups.h"

namespace cooperative_groups {

template <class Group>
CLINIC_DEVICE_INLINE void memcpy_async(const Group& group, void* to, const void* from, size_t bytes) {
    const size_t part = bytes % 4 == 0 ? 4 : 1;
    for (size_t at = group.thread_rank() * part; at < bytes; at += group.size() * part) {
        memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, part);
    }
}

template <class Group, class T>
CLINIC_DEVICE_INLINE void memcpy_async(const Group& group, T* to, size_t to_count, const T* from, size_t from_count) {
    memcpy_async(group, to, from, (to_count < from_count ? to_count : from_count) * sizeof(T));
}

template <class Group>
CLINIC_DEVICE_INLINE void wait(const Group& group) {
    group.sync();
}

template <unsigned Stages, class Group>
CLINIC_DEVICE_INLINE void wait_prior(const Group& group) {
    group.sync();
}

}  // namespace cooperative_groups
