#include "races/family.hpp"

#include "clinic/device/device.hpp"

namespace clinic::checks {
namespace {

device::Launch outline_of(const device::Launch& launch) {
    return {.kernel = launch.kernel,
            .grid = launch.grid,
            .block = launch.block,
            .cooperative = launch.cooperative,
            .origin = launch.origin,
            .stream_handle = launch.stream_handle};
}

}  // namespace

void Family::clear() { *this = {}; }

void Family::add_child(const device::Launch& launch) {
    waiting_[&launch] = static_cast<std::uint32_t>(grids_.size());
    grids_.push_back({outline_of(launch), now(), grids_[running_.back()].depth + 1});
}

void Family::start(const device::Launch& launch) {
    if (!running_.empty()) note_wait();
    if (const auto child = waiting_.extract(&launch)) return running_.push_back(child.mapped());
    running_.push_back(static_cast<std::uint32_t>(grids_.size()));
    grids_.push_back({outline_of(launch)});
}

void Family::pass_barrier(const device::Block& block) {
    if (phases_.size() <= block.slot) phases_.resize(block.slot + 1);
    phases_[block.slot] = ++time_;
}

FamilyPoint Family::now() {
    const device::Thread& thread = *device::running_thread;
    const std::size_t slot = thread.block->slot;
    return {running_.back(), thread.rank, thread.block->number, slot < phases_.size() ? phases_[slot] : 0, ++time_};
}

/// `point` is in the child's parent.
bool Family::precedes_launch(const FamilyPoint& point, const Grid& child) const {
    if (child.launch.stream_handle == cudaStreamTailLaunch) return true;
    const FamilyPoint& launch = child.launched_at;
    if (point.time > launch.time) return false;
    // Fences and warp operations are given the benefit of the doubt.
    const device::Launch& parent = grid_of(point).launch;
    if (parent.kernel->facts.reaches_fence != 0 || parent.cooperative) return true;
    const unsigned group = parent.kernel->facts.reaches_warp_order != 0 ? device::kWarpSize : 1;
    return point.block == launch.block && (point.time < launch.phase || point.rank / group == launch.rank / group);
}

bool Family::are_siblings_ordered(const Grid& earlier, const Grid& later) const {
    CUstream_st* const stream = later.launch.stream_handle;
    if (stream == cudaStreamTailLaunch || grid_of(later.launched_at).has_waited) return true;
    if (stream != earlier.launch.stream_handle || stream == cudaStreamFireAndForget) return false;
    // Each block has a default stream of its own.
    return stream != nullptr || earlier.launched_at.block == later.launched_at.block;
}

bool Family::is_ordered(const FamilyPoint& earlier) const {
    // Climbs from both grids to their nearest common ancestor.
    std::uint32_t theirs = earlier.grid;
    std::uint32_t mine = running_.back();
    const Grid* their_branch = nullptr;
    const Grid* my_branch = nullptr;
    while (theirs != mine) {
        const bool is_theirs_deeper = grids_[theirs].depth > grids_[mine].depth;
        std::uint32_t& deeper = is_theirs_deeper ? theirs : mine;
        if (grids_[deeper].depth == 0) return true;
        (is_theirs_deeper ? their_branch : my_branch) = &grids_[deeper];
        deeper = grids_[deeper].launched_at.grid;
    }
    // A parent runs after its child only if it has waited for it, and one grid's own races are another check's.
    if (my_branch == nullptr) return true;
    return their_branch == nullptr ? precedes_launch(earlier, *my_branch)
                                   : are_siblings_ordered(*their_branch, *my_branch);
}

}  // namespace clinic::checks
