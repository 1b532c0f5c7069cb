#include <unordered_map>

#include "clinic/device/threads.hpp"
#include "program/debug_info.hpp"
#include "program/dwarf_file.hpp"

namespace clinic::checks {

const std::optional<Place>& user_place(Address pc) {
    static std::unordered_map<Address, std::optional<Place>> known;
    const auto [entry, is_new] = known.try_emplace(pc);
    if (is_new) {
        DwarfFile* file = device::is_users_code(pc) ? DwarfFile::containing(pc) : nullptr;
        if (file != nullptr) entry->second = file->place(pc);
    }
    return entry->second;
}

Address user_pc(const CallStack& stack) {
    for (const device::Frame& frame : stack) {
        if (user_place(frame.pc)) return frame.pc;
    }
    const CallStack* launch =
        device::running_thread != nullptr ? &device::running_thread->block->launch->origin : nullptr;
    return launch != nullptr && launch != &stack ? user_pc(*launch) : 0;
}

std::vector<Place> users_calls(const CallStack& stack) {
    std::vector<Place> calls;
    for (const device::Frame& frame : stack) {
        static std::unordered_map<Address, std::vector<Place>> known;
        const auto [entry, is_new] = known.try_emplace(frame.pc);
        DwarfFile* file = is_new ? DwarfFile::containing(frame.pc) : nullptr;
        if (file != nullptr) entry->second = file->places(frame.pc);
        calls.insert(calls.end(), entry->second.begin(), entry->second.end());
    }
    return calls;
}

Place place_of(Address pc) { return user_place(pc).value_or(Place{}); }

Place place_of(const CallStack& stack) { return place_of(user_pc(stack)); }

}  // namespace clinic::checks
