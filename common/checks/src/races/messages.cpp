#include "races/messages.hpp"

#include <algorithm>
#include <utility>

namespace clinic::checks {

using device::Scope;

constexpr Tick kEndOfTime = ~Tick{0};

void Messages::clear() {
    if (!fences_by_block_.empty()) *this = {};
}

bool Messages::FenceRun::is_continued_by(const Fence& fence) const {
    const Position& a = first.position;
    const Position& b = fence.position;
    return b.rank == a.rank + count && b.tick == a.tick + count && b.barrier == a.barrier &&
           b.warp_sync == a.warp_sync && b.partial == a.partial && fence.scope == first.scope &&
           fence.knowledge == first.knowledge;
}

void Messages::add_fence(std::uint64_t block, Position position, Scope scope, const Knowledge* knowledge) {
    std::vector<FenceRun>& runs = fences_by_block_[block];
    Fence fence{std::move(position), scope, knowledge};
    if (!runs.empty() && runs.back().is_continued_by(fence)) {
        ++runs.back().count;
    } else {
        runs.push_back({std::move(fence)});
        ++logged_;
    }
}

template <class Predicate>
bool Messages::any_fence(std::uint64_t block, Tick after, Tick before, Predicate holds) const {
    const auto found = fences_by_block_.find(block);
    if (found == fences_by_block_.end()) return false;
    const std::vector<FenceRun>& runs = found->second;
    const auto is_too_early = [after](const FenceRun& run) { return run.first.position.tick + run.count - 1 <= after; };
    for (auto run = std::partition_point(runs.begin(), runs.end(), is_too_early); run != runs.end(); ++run) {
        Fence fence = run->first;
        for (unsigned index = 0; index < run->count; ++index, ++fence.position.rank, ++fence.position.tick) {
            if (fence.position.tick >= before) return false;
            if (fence.position.tick > after && holds(fence)) return true;
        }
    }
    return false;
}

void Messages::add_flag_write(device::Address flag, std::uint64_t block, Position position, Scope scope) {
    FlagLog& log = logs_[flag];
    log.writes_by_block[block].push_back({log.size++, std::move(position), scope});
    ++logged_;
}

const Knowledge* Messages::read_flag(device::Address flag, std::uint64_t block, const Knowledge* known) {
    const auto found = logs_.find(flag);
    if (found == logs_.end()) return known;
    const FlagLog& log = found->second;
    if (known != nullptr && known->log == &log) {
        if (known->writes_seen == log.size) return known;
        known = known->earlier;
    }
    return &nodes_.emplace_back(Knowledge{&log, log.size, block, known});
}

const Knowledge* Messages::join(const Knowledge* a, const Knowledge* b) {
    if (a == nullptr || a == b) return b;
    return b == nullptr ? a : &nodes_.emplace_back(Knowledge{.earlier = a, .joined = b});
}

bool Messages::carries(const Fence& fence, const FlagWrite& write, bool within_block) {
    return (within_block || (fence.scope != Scope::Block && write.scope != Scope::Block)) &&
           write.position.follows(fence.position.rank, fence.position.tick);
}

bool Messages::passed_directly(const Knowledge& node, std::uint64_t block, Record access) const {
    const auto writes = node.log->writes_by_block.find(block);
    if (writes == node.log->writes_by_block.end()) return false;
    // Most threads write the flag themselves, so their own writes are tried first.
    for (const bool own : {true, false}) {
        for (auto write = writes->second.rbegin(); write != writes->second.rend(); ++write) {
            if (write->index >= node.writes_seen || (write->position.rank == rank_of(access)) != own) continue;
            const auto passes_it_on = [&](const Fence& fence) {
                return fence.position.follows(rank_of(access), tick_of(access)) &&
                       carries(fence, *write, block == node.reader_block);
            };
            if (any_fence(block, tick_of(access), write->position.tick, passes_it_on)) return true;
        }
    }
    return false;
}

template <class Visit>
void Messages::for_each_fence_heard(const Knowledge& node, Visit visit) const {
    for (const auto& entry : node.log->writes_by_block) {
        const std::vector<FlagWrite>& writes = entry.second;
        const bool within_block = entry.first == node.reader_block;
        any_fence(entry.first, 0, kEndOfTime, [&](const Fence& fence) {
            if (fence.knowledge == nullptr || fence.knowledge->visited == searches_) return false;
            const bool is_passed_on = std::any_of(writes.rbegin(), writes.rend(), [&](const FlagWrite& write) {
                return write.index < node.writes_seen && carries(fence, write, within_block);
            });
            if (is_passed_on) visit(entry.first, fence);
            return false;
        });
    }
}

bool Messages::knows(const Knowledge* knowledge, std::uint64_t block, Record access) {
    if (knowledge == nullptr || !fences_by_block_.contains(block)) return false;
    knowledge->visited = ++searches_;
    std::vector<const Knowledge*> open = {knowledge};
    std::vector<const Knowledge*> second_hand;
    while (!open.empty() || !second_hand.empty()) {
        std::vector<const Knowledge*>& source = open.empty() ? second_hand : open;
        const Knowledge& node = *source.back();
        source.pop_back();
        if (&source == &second_hand) {
            for_each_fence_heard(node, [&](std::uint64_t, const Fence& fence) {
                fence.knowledge->visited = searches_;
                open.push_back(fence.knowledge);
            });
            continue;
        }
        if (node.log != nullptr) {
            if (passed_directly(node, block, access)) return true;
            second_hand.push_back(&node);
        }
        for (const Knowledge* next : {node.earlier, node.joined}) {
            if (next != nullptr && std::exchange(next->visited, searches_) != searches_) open.push_back(next);
        }
    }
    return false;
}

std::vector<const Knowledge*> Messages::acquired_within(std::uint64_t block, const Knowledge* knowledge) {
    std::vector<const Knowledge*> acquired;
    ++searches_;
    for (std::vector<const Knowledge*> open = {knowledge}; !open.empty();) {
        const Knowledge* node = open.back();
        open.pop_back();
        if (node == nullptr || std::exchange(node->visited, searches_) == searches_) continue;
        open.insert(open.end(), {node->earlier, node->joined});
        if (node->log == nullptr) continue;
        for_each_fence_heard(*node, [&](std::uint64_t fenced_in, const Fence& fence) {
            (fenced_in == block && fence.scope != Scope::Block ? acquired : open).push_back(fence.knowledge);
        });
    }
    return acquired;
}

std::optional<Scope> Messages::widest_fence_after(std::uint64_t block, Record access) const {
    std::optional<Scope> widest;
    any_fence(block, 0, kEndOfTime, [&](const Fence& fence) {
        if (fence.position.follows(rank_of(access), tick_of(access))) {
            widest = std::max(widest.value_or(Scope::Block), fence.scope);
        }
        return false;
    });
    return widest;
}

}  // namespace clinic::checks
