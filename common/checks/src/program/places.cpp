#include <unordered_map>

#include "program/debug_info.hpp"
#include "program/dwarf_file.hpp"

namespace clinic::checks {

const std::optional<Place>& user_place(Address pc) {
    static std::unordered_map<Address, std::optional<Place>> known;
    const auto [entry, is_new] = known.try_emplace(pc);
    if (is_new) {
        if (DwarfFile* file = DwarfFile::containing(pc)) entry->second = file->user_place(pc);
    }
    return entry->second;
}

Address user_pc(const CallStack& stack) {
    for (const device::Frame& frame : stack) {
        if (user_place(frame.pc)) return frame.pc;
    }
    return 0;
}

Place place_of(Address pc) { return user_place(pc).value_or(Place{}); }

Place place_of(const CallStack& stack) { return place_of(user_pc(stack)); }

}  // namespace clinic::checks
