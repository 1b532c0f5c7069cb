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
    std::map<std::vector<Address>, std::size_t> group_at;
    for (const device::Block* block : blocks) {
        for (const device::Thread& thread : block->threads) {
            if (thread.wait == device::Wait::None || thread.wait == device::Wait::Exited) continue;
            const CallStack stack = thread.wait_stack();
            std::vector<Address> way{device::pointer_to<Address>(thread.wait_frame)[1]};
            for (const device::Frame& frame : stack) way.push_back(frame.pc);
            const auto [entry, is_new] = group_at.try_emplace(way, groups.size());
            if (is_new) groups.push_back({&thread, 0, place_of(stack), users_calls(stack)});
            ++groups[entry->second].size;
        }
    }
    return groups;
}

}  // namespace clinic::checks
