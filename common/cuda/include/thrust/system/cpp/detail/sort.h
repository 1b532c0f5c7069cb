// A merge sort, with a thread for each pair of runs.
#pragma once

#include_next <thrust/system/cpp/detail/sort.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class Key, class Value>
struct sort_entry {
    Key key;
    Value value;
};

/// Sorts what `read` gives for each index, and hands the results to `write`.
template <class Entry, class Read, class Write, class Compare>
CLINIC_BOTH void merge_sort(queue queue, index count, Read read, Write write, Compare is_before) {
    if (count < 2) return;
    const scratch<Entry> room(2 * count);
    Entry* from = room.data;
    for_each_index(queue, count, [=](index at) { detail::construct(from + at, read(at)); });
    for (index run = 1; run < count; run *= 2) {
        Entry* const to = from == room.data ? room.data + count : room.data;
        for_each_index(queue, parts_of(count, 2 * run), [=](index pair) mutable {
            const index begin = pair * 2 * run;
            const index middle = begin + run < count ? begin + run : count;
            const index end = middle + run < count ? middle + run : count;
            for (index at = begin, left = begin, right = middle; at < end; ++at) {
                const bool takes_right = left == middle || (right < end && is_before(from[right], from[left]));
                detail::construct(to + at, from[takes_right ? right++ : left++]);
            }
        });
        from = to;
    }
    for_each_index(queue, count, [=](index at) { write(at, from[at]); });
}

template <class Policy, class Keys, class Compare>
CLINIC_BOTH void stable_sort(execution_policy<Policy>& policy, Keys first, Keys last, Compare compare) {
    using Key = value_of<Keys>;
    detail::merge_sort<Key>(
        queue_of(policy), last - first, [=](index at) -> Key { return *(first + at); },
        [=](index at, const Key& key) { *(first + at) = key; }, compare);
}

template <class Policy, class Keys, class Values, class Compare>
CLINIC_BOTH void stable_sort_by_key(execution_policy<Policy>& policy, Keys first, Keys last, Values values,
                                    Compare compare) {
    using Entry = sort_entry<value_of<Keys>, value_of<Values>>;
    detail::merge_sort<Entry>(
        queue_of(policy), last - first,
        [=](index at) {
            return Entry{*(first + at), *(values + at)};
        },
        [=](index at, const Entry& entry) {
            *(first + at) = entry.key;
            *(values + at) = entry.value;
        },
        [=](Entry& one, Entry& other) mutable -> bool { return compare(one.key, other.key); });
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
