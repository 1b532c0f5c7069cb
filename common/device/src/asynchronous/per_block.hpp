// State that few kernels need, kept beside the blocks instead of in them.
#pragma once

#include <deque>
#include <utility>

#include "clinic/device/threads.hpp"

namespace clinic::device {

/// One `T` for each running block, made afresh when the block first asks for it.
template <class T>
class PerBlock {
public:
    T& of(const Block& block) {
        if (slots_.size() <= block.slot) slots_.resize(block.slot + 1);
        auto& [serial, value] = slots_[block.slot];
        if (std::exchange(serial, block.serial) != block.serial) value = {};
        return value;
    }

    /// Null if the block has not asked.
    T* find(const Block& block) {
        return block.slot < slots_.size() && slots_[block.slot].first == block.serial ? &slots_[block.slot].second
                                                                                      : nullptr;
    }

private:
    std::deque<std::pair<std::uint64_t, T>> slots_;
};

}  // namespace clinic::device
