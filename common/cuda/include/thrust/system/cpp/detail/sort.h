// Sorts a copy in host memory. Each element is then checked once on its way out and once on its way back, where
// Thrust's own sort would take every move through the checker and through layers of unoptimised iterators.
#pragma once

#include <thrust/detail/config.h>
#include <thrust/iterator/iterator_traits.h>
#include <thrust/system/cpp/detail/execution_policy.h>
#include <thrust/system/detail/sequential/sort.h>

#include <vector>

THRUST_NAMESPACE_BEGIN
namespace system::cpp::detail {

template <class Iterator>
using value_of = typename ::std::iterator_traits<Iterator>::value_type;

template <class Key, class Value>
struct sort_entry {
    Key key;
    Value value;
};

/// std::stable_sort would take its scratch space from the host's heap, even when a kernel calls it.
template <class Entry, class Compare>
void merge_sort(Entry* first, Entry* last, Entry* scratch, Compare& compare) {
    if (last - first < 2) return;
    Entry* const middle = first + (last - first) / 2;
    merge_sort(first, middle, scratch, compare);
    merge_sort(middle, last, scratch, compare);
    Entry* scratch_end = scratch;
    for (Entry* left = first; left != middle; ++left) *scratch_end++ = *left;
    for (Entry *left = scratch, *right = middle; left != scratch_end; ++first) {
        *first = right != last && compare(right->key, left->key) ? *right++ : *left++;
    }
}

template <class Policy, class Keys, class Values, class Compare>
void stable_sort_by_key(execution_policy<Policy>& /*policy*/, Keys first, Keys last, Values values, Compare compare) {
    ::std::vector<sort_entry<value_of<Keys>, value_of<Values>>> entries;
    entries.reserve(last - first);
    Values value = values;
    for (Keys key = first; key != last; ++key, ++value) entries.push_back({*key, *value});
    auto scratch = entries;
    merge_sort(entries.data(), entries.data() + entries.size(), scratch.data(), compare);
    for (const auto& entry : entries) {
        *first++ = entry.key;
        *values++ = entry.value;
    }
}

template <class Policy, class Keys, class Compare>
void stable_sort(execution_policy<Policy>& policy, Keys first, Keys last, Compare compare) {
    ::std::vector<char> unused(last - first);
    stable_sort_by_key(policy, first, last, unused.data(), compare);
}

}  // namespace system::cpp::detail
THRUST_NAMESPACE_END
