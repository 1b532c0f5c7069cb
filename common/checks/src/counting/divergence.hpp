// Finds the branches at which a warp's lanes part.
//
// Our lanes run one after another. On a GPU, two lanes are at a branch together when they came through the same calls
// and are in the same round of each loop around it. So each thread keeps a hash of those, and lanes compare their ways
// under that hash.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "clinic/device/events.hpp"

namespace clinic::checks {

class Divergence {
public:
    void start_block(const device::Block& block);
    /// The block's threads have met, so none will come to a branch that another has left behind.
    void forget_branches(const device::Block& block);
    /// True when the thread is the first of its warp to take another way than the lanes before it.
    bool follow(const device::Thread& thread, const device::FlowStep& step);

private:
    /// A loop or a call that a thread is in.
    struct Level {
        std::uint64_t point = 0;
        std::uint64_t hash = 0;        ///< Of this level's round, and of all the levels around it.
        std::size_t callers_base = 0;  ///< For a call.
    };

    struct Path {
        std::vector<Level> levels;
        std::size_t base = 0;  ///< How many of the levels belong to the running function's callers.
    };

    struct Branch {
        std::uint64_t first_way = 0;
        bool has_parted = false;
    };

    using Branches = std::unordered_map<std::uint64_t, Branch>;

    struct BlockState {
        std::vector<Path> threads;
        std::vector<Branches> warps;
        unsigned latest_warp = 0;
    };

    void forget(Branches& branches);
    bool take_branch(const device::Thread& thread, std::uint64_t hash, std::uint64_t way);

    std::deque<BlockState> blocks_;
    std::size_t kept_ = 0;  ///< Branches, in all warps.
};

}  // namespace clinic::checks
