#include "races/messages.hpp"

#include <algorithm>
#include <utility>

namespace clinic::checks {

using device::Scope;

void Messages::clear() {
    if (!fences_by_block_.empty()) *this = {};
}

void Messages::add_fence(std::uint64_t block, Position position, Scope scope, const Knowledge* knowledge) {
    fences_by_block_[block].push_back({std::move(position), scope, knowledge});
}

void Messages::add_flag_write(device::Address flag, std::uint64_t block, Position position, Scope scope) {
    FlagLog& log = logs_[flag];
    log.writes_by_block[block].push_back({log.size++, std::move(position), scope});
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
    const std::vector<Fence>& fences = fences_by_block_.at(block);
    const auto first_fence = std::partition_point(
        fences.begin(), fences.end(), [&](const Fence& fence) { return fence.position.tick <= tick_of(access); });
    // Most threads write the flag themselves, so their own writes are tried first.
    for (const bool own : {true, false}) {
        for (auto write = writes->second.rbegin(); write != writes->second.rend(); ++write) {
            if (write->index >= node.writes_seen || (write->position.rank == rank_of(access)) != own) continue;
            for (auto fence = first_fence; fence != fences.end() && fence->position.tick < write->position.tick;
                 ++fence) {
                if (fence->position.follows(rank_of(access), tick_of(access)) &&
                    carries(*fence, *write, block == node.reader_block)) {
                    return true;
                }
            }
        }
    }
    return false;
}

void Messages::add_what_writers_knew(const Knowledge& node, std::vector<const Knowledge*>& open) const {
    for (const auto& [block, writes] : node.log->writes_by_block) {
        const bool within_block = block == node.reader_block;
        for (const Fence& fence : fences_by_block_.at(block)) {
            if (fence.knowledge == nullptr || fence.knowledge->visited == searches_) continue;
            const bool is_passed_on = std::any_of(writes.rbegin(), writes.rend(), [&](const FlagWrite& write) {
                return write.index < node.writes_seen && carries(fence, write, within_block);
            });
            if (!is_passed_on) continue;
            fence.knowledge->visited = searches_;
            open.push_back(fence.knowledge);
        }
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
            add_what_writers_knew(node, open);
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

std::optional<Scope> Messages::widest_fence_after(std::uint64_t block, Record access) const {
    const auto fences = fences_by_block_.find(block);
    std::optional<Scope> widest;
    if (fences == fences_by_block_.end()) return widest;
    for (const Fence& fence : fences->second) {
        if (fence.position.follows(rank_of(access), tick_of(access))) {
            widest = std::max(widest.value_or(Scope::Block), fence.scope);
        }
    }
    return widest;
}

}  // namespace clinic::checks
