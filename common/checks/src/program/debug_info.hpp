// The user's lines and variables, read from the program's DWARF.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/checks/checks.hpp"
#include "clinic/device/allocation.hpp"

namespace clinic::checks {

using device::CallStack;
using report::Place;

/// The line of the call that returns to `pc`. Nothing when it lies in a library or in a header of ours.
const std::optional<Place>& user_place(Address pc);
/// The innermost return address in the user's own source, or 0.
Address user_pc(const CallStack& stack);
/// The user's lines that led here, innermost first, whether or not their calls were inlined.
std::vector<Place> users_calls(const CallStack& stack);

/// A variable, or a part of one.
struct Object {
    std::string name;  ///< For example `image.rows[2]`.
    Place place;
    Address address = 0;
    std::size_t size = 0;
    std::size_t element_bytes = 0;  ///< Of an array, or of what a pointer points to. 0 when unknown.
};

/// The local variable of these live frames that holds `address`.
std::optional<Object> local_variable_at(const CallStack& stack, Address address);
/// The pointer or handle that lay at `address` while these frames were live.
std::optional<Object> pointer_stored_at(const CallStack& stack, Address address);
/// The host's pointers in these live frames, innermost first.
std::vector<Object> pointers_in(const CallStack& stack);
inline Address value_of(const Object& pointer) { return *device::pointer_to<Address>(pointer.address); }

}  // namespace clinic::checks
