// Groups of any lanes of one warp, and the ways to split a group at run time.
#pragma once

#include "clinic_cuda/groups/groups.h"

namespace __clinic {

/// Shuffles a value of any size, a word at a time.
template <class T>
CLINIC_DEVICE_INLINE T shuffle_object(WarpOp op, unsigned mask, T value, int lane, int width) {
    if constexpr (std::is_scalar<T>::value && sizeof(T) <= sizeof(Bits)) {
        return shuffle(op, mask, value, lane, width);
    } else {
        unsigned words[(sizeof(T) + 3) / 4] = {};
        __builtin_memcpy(words, &value, sizeof(T));
        for (unsigned& word : words) word = shuffle(op, mask, word, lane, width);
        __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
        return value;
    }
}

CLINIC_DEVICE_INLINE Membership members_of(unsigned lanes) {
    return {GroupKind::Lanes, lanes, static_cast<unsigned>(__popc(lanes)),
            static_cast<unsigned>(__popc(lanes & lowest_bits(lane())))};
}

/// Turns a mask of lanes into a mask of ranks among `members`.
CLINIC_DEVICE_INLINE unsigned ranks_of(unsigned lanes, unsigned members) {
    unsigned ranks = 0;
    for (unsigned bit = 1; members != 0; members &= members - 1, bit <<= 1) {
        if ((lanes & members & -members) != 0) ranks |= bit;
    }
    return ranks;
}

}  // namespace __clinic

namespace cooperative_groups {

class coalesced_group : public thread_group {
public:
    CLINIC_DEVICE_INLINE explicit coalesced_group(unsigned lanes, unsigned siblings = 1, unsigned place = 0)
        : thread_group(__clinic::members_of(lanes)), siblings_(siblings), place_(place) {}

    CLINIC_DEVICE_INLINE unsigned size() const { return static_cast<unsigned>(members_.size); }
    CLINIC_DEVICE_INLINE unsigned num_threads() const { return size(); }
    CLINIC_DEVICE_INLINE unsigned thread_rank() const { return static_cast<unsigned>(members_.rank); }
    CLINIC_DEVICE_INLINE unsigned meta_group_size() const { return siblings_; }
    CLINIC_DEVICE_INLINE unsigned meta_group_rank() const { return place_; }
    CLINIC_DEVICE_INLINE void sync() const { __syncwarp(members_.lanes); }

    template <class T>
    CLINIC_DEVICE_INLINE T shfl(T value, unsigned rank) const {
        const int source = static_cast<int>(__fns(members_.lanes, 0, static_cast<int>(rank % size()) + 1));
        return __clinic::shuffle_object(__clinic::WarpOp::ShuffleIndex, members_.lanes, value, source, 32);
    }

    template <class T>
    CLINIC_DEVICE_INLINE T shfl_down(T value, unsigned delta) const {
        return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
    }

    template <class T>
    CLINIC_DEVICE_INLINE T shfl_up(T value, unsigned delta) const {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }

    CLINIC_DEVICE_INLINE int any(int predicate) const { return __any_sync(members_.lanes, predicate); }
    CLINIC_DEVICE_INLINE int all(int predicate) const { return __all_sync(members_.lanes, predicate); }
    CLINIC_DEVICE_INLINE unsigned ballot(int predicate) const {
        return __clinic::ranks_of(__ballot_sync(members_.lanes, predicate), members_.lanes);
    }

    template <class T>
    CLINIC_DEVICE_INLINE unsigned match_any(T value) const {
        return __clinic::ranks_of(__match_any_sync(members_.lanes, value), members_.lanes);
    }

    template <class T>
    CLINIC_DEVICE_INLINE unsigned match_all(T value, int& all_equal) const {
        return __clinic::ranks_of(__match_all_sync(members_.lanes, value, &all_equal), members_.lanes);
    }

private:
    unsigned siblings_;
    unsigned place_;
};

CLINIC_DEVICE_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

CLINIC_DEVICE_INLINE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) __trap();
    const __clinic::Membership members = parent.__members();
    const unsigned in_warp =
        members.lanes & __clinic::lowest_bits(__clinic::threads_in_block() - __clinic::rank_in_block() / 32 * 32);
    const unsigned first = static_cast<unsigned>(__clinic::members_of(in_warp).rank) / size * size;
    const unsigned below_first = __clinic::lowest_bits(__fns(in_warp, 0, static_cast<int>(first + 1)));
    const unsigned below_next = __clinic::lowest_bits(__fns(in_warp, 0, static_cast<int>(first + size + 1)));
    return coalesced_group(in_warp & below_next & ~below_first, static_cast<unsigned>((members.size + size - 1) / size),
                           static_cast<unsigned>(members.rank / size));
}

template <class Label>
CLINIC_DEVICE_INLINE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    const unsigned lanes = parent.__members().lanes;
    const unsigned alike = __match_any_sync(lanes, (unsigned long long)label);
    const unsigned leader = static_cast<unsigned>(__ffs(static_cast<int>(alike))) - 1;
    const unsigned leaders = __ballot_sync(lanes, __clinic::lane() == leader);
    return coalesced_group(alike, __popc(leaders), __popc(leaders & __clinic::lowest_bits(leader)));
}

CLINIC_DEVICE_INLINE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
    const unsigned lanes = parent.__members().lanes;
    const unsigned chosen = __ballot_sync(lanes, predicate);
    return coalesced_group(predicate ? chosen : lanes & ~chosen, 2, predicate ? 1 : 0);
}

}  // namespace cooperative_groups
