#include "clinic/device/thrust.hpp"

#include <algorithm>
#include <unordered_map>

#include "clinic/device/image.hpp"

namespace clinic::device {
namespace {

bool is_thrust_code(Address pc) {
    static std::unordered_map<Address, bool> known;
    const auto [entry, is_new] = known.try_emplace(pc, false);
    if (is_new) {
        const Symbol* symbol = symbol_at(pc);
        const std::string_view name = symbol != nullptr ? symbol->name : "";
        entry->second = name.starts_with("_ZN6thrust") || name.starts_with("_ZNK6thrust");
    }
    return entry->second;
}

}  // namespace

bool is_inside_thrust(const CallStack& stack) {
    return std::any_of(stack.begin(), stack.end(), [](const Frame& frame) { return is_thrust_code(frame.pc); });
}

}  // namespace clinic::device
