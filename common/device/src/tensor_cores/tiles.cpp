// WMMA's load_matrix_sync and store_matrix_sync. The warp meets first, and then each lane moves its own share.
#include <algorithm>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "memory/call_access.hpp"
#include "tensor_cores/fragments.hpp"
#include "threads/warp_task.hpp"

namespace clinic::device {
namespace {

constexpr unsigned kStrideAlignment = 16;
constexpr unsigned kTileAlignment = 32;

class TileTask : public WarpTask {
public:
    TileTask(Address tile, unsigned stride, __clinic::TileMove move)
        : WarpTask{move.stores ? "`store_matrix_sync`" : "`load_matrix_sync`", users_call(), check_arguments},
          tile_(tile),
          stride_(stride),
          move_(move),
          layout_(move.role, move.element, move.m, move.n, move.k),
          size_(bytes_of(move.element)),
          allocation_(find_allocation(tile)) {}

    void load(std::span<LabelledBits> fragment) const {
        // From shared memory a GPU loads factors of 16 bits with ldmatrix, whichever way they lie.
        const bool is_by_lines =
            size_ == 2 && move_.role != Role::Sum && allocation_ != nullptr && allocation_->space == Space::Shared;
        if (is_by_lines) {
            announce_lines();
        } else {
            for_each_run([&](unsigned, Address address, unsigned count) { announce_load(address, count * size_); });
        }
        for (unsigned index = 0; index < fragment.size(); ++index) {
            fragment[index] = index < layout_.count() ? peek(allocation_, pc, address(index), size_)
                                                      : fragment[index - layout_.count()];
        }
    }

    void store(std::span<const LabelledBits> fragment) const {
        for_each_run([&](unsigned index, Address address, unsigned count) {
            store_values(pc, address, size_, fragment.subspan(index, count), count * size_);
        });
    }

private:
    static void check_arguments(Lanes lanes) {
        const auto& first = static_cast<const TileTask&>(*lanes[0]);
        const auto misuse = [&](MisuseKind kind, std::uint64_t given, std::uint64_t wanted = 0) {
            events.misused({kind, *first.thread, first.operation, first.pc, given, wanted});
        };
        if (first.allocation_ != nullptr && first.allocation_->space == Space::Local)
            return misuse(MisuseKind::TileInLocal, first.tile_);
        for (unsigned lane = 1; lane < kWarpSize; ++lane) {
            const auto& other = static_cast<const TileTask&>(*lanes[lane]);
            if (other.tile_ == first.tile_ && other.stride_ == first.stride_ &&
                other.move_.by_columns == first.move_.by_columns)
                continue;
            for (WarpTask* task : lanes) task->is_done = false;
            return misuse(MisuseKind::DifferentTiles, lane);
        }
        if (first.stride_ * first.size_ % kStrideAlignment != 0)
            return misuse(MisuseKind::TileStride, first.stride_, kStrideAlignment / first.size_);
        // Narrow tiles lie side by side in a matrix, so their addresses cannot all be multiples of 32.
        const unsigned alignment = std::min(kTileAlignment, first.line_bytes());
        if (first.tile_ % alignment != 0) misuse(MisuseKind::TileAddress, first.tile_, alignment);
    }

    unsigned line_bytes() const { return (move_.by_columns ? layout_.rows() : layout_.columns()) * size_; }

    Address address(unsigned index) const {
        const auto [row, column] = layout_.place(thread->lane(), index);
        return tile_ + (move_.by_columns ? Address{column} * stride_ + row : Address{row} * stride_ + column) * size_;
    }

    /// Elements that are neighbours both in the fragment and in memory move together.
    template <class Visit>
    void for_each_run(Visit visit) const {
        for (unsigned index = 0, count = 1; index < layout_.count(); index += count) {
            const Address first = address(index);
            for (count = 1; index + count < layout_.count() && address(index + count) == first + count * size_;)
                ++count;
            count = std::bit_floor(std::min(count, std::max(4 / size_, 2U)));
            visit(index, first, count);
        }
    }

    void announce_load(Address address, unsigned bytes) const {
        Access access = access_for_call(pc, AccessKind::Read, address, bytes, bytes);
        access.base = tile_;
        access_in_kernel(access, 0);
    }

    /// Each lane takes 16 bytes, and each eight lanes take them from eight lines.
    void announce_lines() const {
        constexpr unsigned kPart = 16;
        const unsigned lines = move_.by_columns ? layout_.columns() : layout_.rows();
        for (unsigned part = thread->lane(); part < lines * line_bytes() / kPart; part += kWarpSize)
            announce_load(tile_ + Address{part % lines} * stride_ * size_ + part / lines * kPart, kPart);
    }

    Address tile_;
    unsigned stride_;
    __clinic::TileMove move_;
    FragmentLayout layout_;
    unsigned size_;
    Allocation* allocation_;
};

}  // namespace
}  // namespace clinic::device

void __clinic_device_matrix_tile(const void* fragment, const void* tile, unsigned stride, __clinic::Bits packed) {
    using namespace clinic::device;
    const auto move = std::bit_cast<__clinic::TileMove>(packed);
    TileTask task(address_of(tile), stride, move);
    std::array<LabelledBits, kLargestFragment> storage{};
    const std::span values(storage.data(), move.count);
    const bool is_together = join_warp(task);
    if (move.stores) {
        load_values(task.pc, address_of(fragment), bytes_of(move.element), values);
        if (is_together) task.store(values);
    } else {
        if (is_together) task.load(values);
        store_values(task.pc, address_of(fragment), bytes_of(move.element), values);
    }
}
