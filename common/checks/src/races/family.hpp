// Order between the grids of a family: a launch by the host, and all that it launches in turn.
#pragma once

#include <unordered_map>
#include <vector>

#include "clinic/device/threads.hpp"

namespace clinic::checks {

/// A point in the run of one of the family's threads.
struct FamilyPoint {
    std::uint32_t grid = 0;
    std::uint32_t rank = 0;
    std::uint64_t block = 0;
    std::uint64_t phase = 0;  ///< When its block last passed a barrier.
    std::uint64_t time = 0;   ///< 0 for no point at all.
};

class Family {
public:
    struct Grid {
        device::Launch launch;    ///< Without its arguments.
        FamilyPoint launched_at;  ///< Its time is 0 for the first grid.
        unsigned depth = 0;
        bool has_waited = false;  ///< It has used events, or has waited for its children.
    };

    bool is_empty() const { return grids_.empty(); }
    void clear();
    /// The running thread has asked for this launch.
    void add_child(const device::Launch& launch);
    void start(const device::Launch& launch);
    void finish() { running_.pop_back(); }
    void pass_barrier(const device::Block& block);
    void note_wait() { grids_[running_.back()].has_waited = true; }
    bool is_over() const { return running_.empty() && waiting_.empty(); }

    FamilyPoint now();
    const Grid& grid_of(const FamilyPoint& point) const { return grids_[point.grid]; }
    /// Whether something that has happened at `earlier` comes before all of the running grid.
    bool is_ordered(const FamilyPoint& earlier) const;

private:
    bool precedes_launch(const FamilyPoint& point, const Grid& child) const;
    bool are_siblings_ordered(const Grid& earlier, const Grid& later) const;

    std::vector<Grid> grids_;
    std::vector<std::uint32_t> running_;
    std::unordered_map<const device::Launch*, std::uint32_t> waiting_;
    std::vector<std::uint64_t> phases_;  ///< By the block's slot.
    std::uint64_t time_ = 0;
};

}  // namespace clinic::checks
