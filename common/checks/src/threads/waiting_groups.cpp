#include "threads/waiting_groups.hpp"

#include <fmt/core.h>

#include <map>

#include "program/wording.hpp"

namespace clinic::checks {

std::string WaitingGroup::name() const {
    return size == 1 ? thread_name(*first) : fmt::format("{} and {} more", thread_name(*first), size - 1);
}

std::vector<WaitingGroup> waiting_groups(std::span<device::Block* const> blocks) {
    std::vector<WaitingGroup> groups;
    std::map<Address, std::size_t> group_at;
    for (const device::Block* block : blocks) {
        for (const device::Thread& thread : std::span(block->threads).first(block->started)) {
            if (thread.wait == device::Wait::None || thread.wait == device::Wait::Exited) continue;
            const Address pc = user_pc(thread.wait_stack());
            const auto [entry, is_new] = group_at.try_emplace(pc, groups.size());
            if (is_new) groups.push_back({&thread, 0, place_of(pc)});
            ++groups[entry->second].size;
        }
    }
    return groups;
}

}  // namespace clinic::checks
