// Scans in pieces and then joins them, as a GPU does, so the operator must be associative.
#pragma once

#include_next <thrust/system/cpp/detail/scan.h>

#include "clinic_cuda/libraries/thrust_steps.h"

THRUST_NAMESPACE_BEGIN
namespace system::cuda::detail {

template <class T, class Operator>
CLINIC_BOTH void scan_in_place(queue queue, T* values, index count, Operator combine) {
    constexpr index kPiece = 16;
    // With each round, the last value of a piece stands for a stretch that is kPiece times as long.
    index stride = 1;
    for (; stride < count; stride *= kPiece) {
        for_each_index(queue, parts_of(count, stride * kPiece), [=](index piece) {
            const index begin = piece * stride * kPiece;
            for (index at = begin + 2 * stride - 1; at < count && at < begin + stride * kPiece; at += stride)
                values[at] = combine(values[at - stride], values[at]);
        });
    }
    for (stride /= kPiece * kPiece; stride > 0; stride /= kPiece) {
        for_each_index(queue, parts_of(count, stride * kPiece) - 1, [=](index piece) {
            const index before = (piece + 1) * stride * kPiece - 1;
            for (index at = before + stride; at < count && at < before + stride * kPiece; at += stride)
                values[at] = combine(values[before], values[at]);
        });
    }
}

/// `element` gives the value at each index. All are read before any is written, so the output may be the input.
template <class T, class Element, class Output, class Operator>
CLINIC_BOTH Output scan(queue queue, index count, Element element, Output output, Operator function) {
    if (count <= 0) return output;
    const scratch<T> room(count);
    T* const values = room.data;
    for_each_index(queue, count, [=](index at) { detail::construct(values + at, element(at)); });
    detail::scan_in_place(queue, values, count, plain<T, Operator>{function});
    for_each_index(queue, count, [=](index at) { *(output + at) = values[at]; });
    return output + count;
}

template <class Policy, class Input, class Output, class Operator>
CLINIC_BOTH Output inclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output output,
                                  Operator function) {
    using T = value_of<Input>;
    return detail::scan<T>(
        queue_of(policy), last - first, [=](index at) -> T { return *(first + at); }, output, function);
}

template <class Policy, class Input, class Output, class T, class Operator>
CLINIC_BOTH Output inclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output output, T start,
                                  Operator function) {
    const auto element = [=](index at) -> T {
        if (at == 0) return plain<T, Operator>{function}(start, *first);
        return thrust::raw_reference_cast(*(first + at));
    };
    return detail::scan<T>(queue_of(policy), last - first, element, output, function);
}

template <class Policy, class Input, class Output, class T, class Operator>
CLINIC_BOTH Output exclusive_scan(execution_policy<Policy>& policy, Input first, Input last, Output output, T start,
                                  Operator function) {
    const auto element = [=](index at) -> T {
        if (at == 0) return start;
        return thrust::raw_reference_cast(*(first + (at - 1)));
    };
    return detail::scan<T>(queue_of(policy), last - first, element, output, function);
}

}  // namespace system::cuda::detail
THRUST_NAMESPACE_END
