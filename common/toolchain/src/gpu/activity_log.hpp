// Reads what gpu/call_log.cpp wrote.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "clinic/report/activity.hpp"

namespace clinic::toolchain {

/// Both take an address in the executable.
struct AddressBook {
    std::function<report::Place(std::uint64_t)> place;
    std::function<std::string(std::uint64_t)> function_name;
};

report::Activity read_call_log(std::string_view log, const AddressBook& addresses);

}  // namespace clinic::toolchain
