// The records of a cell that needs more than two.
#pragma once

#include <array>
#include <vector>

#include <deque>
#include <memory_resource>

#include "clinic/checks/shadow.hpp"
#include "clinic/device/events.hpp"

namespace clinic::checks {

/// The records of one cell, in a list for each kind. All kinds of write share a list.
struct RecordSet {
    std::array<std::vector<Record>, 5> lists;

    std::vector<Record>& of(AccessKind kind) {
        return lists[static_cast<std::size_t>(std::min(kind, AccessKind::Write))];
    }
};

class RecordSets {
public:
    void listen(device::Events& events);

    /// The cell's live records. Change them, and then call `store`.
    RecordSet& load(const Shadow& shadow, Cell cell);
    void store(const Shadow& shadow, Cell cell, RecordSet& records);
    /// For a cell of a table that is to replace the shadow's.
    void copy(const Shadow& shadow, Cell cell, const RecordSet& records);

private:
    /// Items are never freed one by one: they all go stale together, at a barrier or at the end of the launch.
    template <class Item>
    class Pool {
    public:
        Item& take() {
            if (used_ == items_.size()) items_.emplace_back();
            return items_[used_++];
        }
        void recycle() { used_ = 0; }

        std::size_t size() const { return used_; }
        auto begin() { return items_.begin(); }
        auto end() { return items_.begin() + static_cast<std::ptrdiff_t>(used_); }

    private:
        std::deque<Item> items_;
        std::size_t used_ = 0;
    };

    struct OpenSet {
        const Shadow* shadow = nullptr;
        std::size_t cell_index = 0;
        RecordSet records;
    };

    Pool<RecordSet>& shared_sets(const device::Block& block);
    void store_for_long(Cell cell, const RecordSet& records);
    void close_open_sets();
    void forget_global_sets();

    std::deque<Pool<RecordSet>> shared_sets_by_block_;
    Pool<OpenSet> open_sets_;
    Pool<RecordSet> large_sets_;
    std::pmr::unsynchronized_pool_resource packed_memory_;
    RecordSet scratch_set_;
};

}  // namespace clinic::checks
