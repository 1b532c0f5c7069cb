// Tiles whose size is known at compile time.
#pragma once

#include "clinic_cuda/groups/lane_groups.h"

namespace __clinic {

template <unsigned Size>
class WarpTile : public cooperative_groups::coalesced_group {
public:
    CLINIC_DEVICE_INLINE WarpTile(unsigned siblings, unsigned place) : coalesced_group(lanes(), siblings, place) {}

    static CLINIC_DEVICE_INLINE constexpr unsigned size() { return Size; }
    static CLINIC_DEVICE_INLINE constexpr unsigned num_threads() { return Size; }
    static CLINIC_DEVICE_INLINE unsigned thread_rank() { return rank_in_block() % Size; }
    static CLINIC_DEVICE_INLINE void sync() { __syncwarp(lanes()); }

#define CLINIC_TILE_SHUFFLE(name, op)                                                       \
    template <class T>                                                                      \
    CLINIC_DEVICE_INLINE T name(T value, unsigned operand) const {                          \
        return shuffle_object(WarpOp::op, lanes(), value, static_cast<int>(operand), Size); \
    }
    CLINIC_TILE_SHUFFLE(shfl, ShuffleIndex)
    CLINIC_TILE_SHUFFLE(shfl_up, ShuffleUp)
    CLINIC_TILE_SHUFFLE(shfl_down, ShuffleDown)
    CLINIC_TILE_SHUFFLE(shfl_xor, ShuffleXor)
#undef CLINIC_TILE_SHUFFLE

private:
    static CLINIC_DEVICE_INLINE unsigned lanes() { return lowest_bits(Size) << (lane() / Size * Size); }
};

/// A tile of several warps, which exchange values through shared memory.
template <unsigned Size>
class WideTile : public cooperative_groups::thread_group {
public:
    CLINIC_DEVICE_INLINE WideTile(unsigned siblings, unsigned place)
        : thread_group({GroupKind::Warps, ~0U, Size, thread_rank()}), siblings_(siblings), place_(place) {}

    static CLINIC_DEVICE_INLINE constexpr unsigned size() { return Size; }
    static CLINIC_DEVICE_INLINE constexpr unsigned num_threads() { return Size; }
    static CLINIC_DEVICE_INLINE unsigned thread_rank() { return rank_in_block() % Size; }
    static CLINIC_DEVICE_INLINE void sync() { __clinic_device_group_barrier(rank_in_block() / Size * Size, Size); }
    CLINIC_DEVICE_INLINE unsigned meta_group_size() const { return siblings_; }
    CLINIC_DEVICE_INLINE unsigned meta_group_rank() const { return place_; }

    template <class T>
    CLINIC_DEVICE T shfl(T value, unsigned rank) const {
        __shared__ T slots[32];
        T& slot = slots[rank_in_block() / Size * Size / 32];
        if (thread_rank() == rank % Size) slot = value;
        sync();
        value = slot;
        sync();
        return value;
    }

    CLINIC_DEVICE int any(int predicate) const {
        const int in_warp = __any_sync(~0U, predicate);
        int found = 0;
        for (unsigned first = 0; first < Size; first += 32) found |= shfl(in_warp, first);
        return found;
    }

    CLINIC_DEVICE_INLINE int all(int predicate) const { return !any(!predicate); }

private:
    unsigned siblings_;
    unsigned place_;
};

template <unsigned Size>
using Tile = std::conditional_t<(Size > 32), WideTile<Size>, WarpTile<Size>>;

}  // namespace __clinic

namespace cooperative_groups {

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size, void> {
public:
    CLINIC_DEVICE_INLINE thread_block_tile(unsigned siblings, unsigned place)
        : thread_block_tile<Size, void>(siblings, place) {}
};

template <unsigned Size>
class thread_block_tile<Size, void> : public __clinic::Tile<Size> {
    static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two up to 1024");

public:
    CLINIC_DEVICE_INLINE thread_block_tile(unsigned siblings, unsigned place) : __clinic::Tile<Size>(siblings, place) {}
};

template <unsigned Size, class Parent>
CLINIC_DEVICE_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return {static_cast<unsigned>((parent.size() + Size - 1) / Size),
            static_cast<unsigned>(parent.thread_rank() / Size)};
}

CLINIC_DEVICE_INLINE thread_block_tile<1> this_thread() {
    return {__clinic::threads_in_block(), __clinic::rank_in_block()};
}

}  // namespace cooperative_groups
