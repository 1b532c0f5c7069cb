#include "counting/divergence.hpp"

#include <bit>
#include <utility>

namespace clinic::checks {
namespace {

/// Keeps an endless loop from filling the memory.
constexpr std::size_t kMostBranches = std::size_t{1} << 20;

std::uint64_t extend_hash(std::uint64_t hash, std::uint64_t point) {
    constexpr std::uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
    return (std::rotl(hash, 29) ^ point) * kGoldenRatio;
}

}  // namespace

void Divergence::start_block(const device::Block& block) {
    if (blocks_.size() <= block.slot) blocks_.resize(block.slot + 1);
    BlockState& state = blocks_[block.slot];
    state.threads.resize(block.threads.size());
    for (Path& path : state.threads) {
        path.levels.clear();
        path.base = 0;
    }
    forget_branches(block);
    state.warps.resize(block.warps.size());
    state.latest_warp = 0;
}

void Divergence::forget_branches(const device::Block& block) {
    for (Branches& branches : blocks_[block.slot].warps) forget(branches);
}

void Divergence::forget(Branches& branches) {
    kept_ -= branches.size();
    if (!branches.empty()) branches = {};
}

bool Divergence::follow(const device::Thread& thread, const device::FlowStep& step) {
    Path& path = blocks_[thread.block->slot].threads[thread.rank];
    std::vector<Level>& levels = path.levels;
    if (step.kind == abi::Flow::Return) {
        levels.resize(path.base);
        path.base = levels.back().callers_base;
        levels.pop_back();
        return false;
    }
    // No hook marks the end of a loop: a step that has fewer loops around it shows that.
    const std::size_t outer = path.base + step.loops;
    if (step.kind == abi::Flow::Round && levels.size() > outer && levels[outer].point == step.point) {
        levels.resize(outer + 1);
        levels.back().hash = extend_hash(levels.back().hash, 1);
        return false;
    }
    levels.resize(outer);
    const std::uint64_t hash = extend_hash(levels.empty() ? 0 : levels.back().hash, step.point);
    if (step.kind == abi::Flow::Branch) return take_branch(thread, hash, step.way);
    levels.push_back({step.point, hash, path.base});
    if (step.kind == abi::Flow::Call) path.base = levels.size();
    return false;
}

bool Divergence::take_branch(const device::Thread& thread, std::uint64_t hash, std::uint64_t way) {
    BlockState& state = blocks_[thread.block->slot];
    const unsigned previous = std::exchange(state.latest_warp, thread.warp());
    if (previous != thread.warp() && thread.block->warps[previous].live == 0) forget(state.warps[previous]);

    auto& branches = state.warps[thread.warp()];
    const auto known = branches.find(hash);
    if (known == branches.end()) {
        if (kept_ == kMostBranches) return false;
        branches.emplace(hash, Branch{way});
        ++kept_;
        return false;
    }
    return way != known->second.first_way && !std::exchange(known->second.has_parted, true);
}

}  // namespace clinic::checks
