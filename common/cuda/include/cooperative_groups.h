// Cooperative groups: blocks, tiles, coalesced lanes and the grid.
#pragma once

#include "clinic_cuda/groups/groups.h"
#include "clinic_cuda/groups/lane_groups.h"
#include "clinic_cuda/groups/tiles.h"

namespace cooperative_groups {

template <class Group>
CLINIC_DEVICE_INLINE void sync(const Group& group) {
    group.sync();
}

template <class Group>
CLINIC_DEVICE_INLINE void synchronize(const Group& group) {
    group.sync();
}

template <class Group>
CLINIC_DEVICE_INLINE auto thread_rank(const Group& group) {
    return group.thread_rank();
}

template <class Group>
CLINIC_DEVICE_INLINE auto group_size(const Group& group) {
    return group.size();
}

template <class Group, class Function, class... Arguments>
CLINIC_DEVICE_INLINE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) function(std::forward<Arguments>(arguments)...);
}

template <class Group, class Function, class... Arguments>
CLINIC_DEVICE_INLINE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
    std::decay_t<decltype(function(std::forward<Arguments>(arguments)...))> result{};
    if (group.thread_rank() == 0) result = function(std::forward<Arguments>(arguments)...);
    return group.shfl(result, 0);
}

}  // namespace cooperative_groups
