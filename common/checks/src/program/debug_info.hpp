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

/// A variable, or a part of one.
struct Object {
    std::string name;  ///< For example `image.rows[2]`.
    Place place;
    Address address = 0;
    std::size_t size = 0;
    std::size_t element_bytes = 0;       ///< Of an array, or of what a pointer points to. 0 when unknown.
    std::size_t declared_alignment = 0;  ///< Of what a pointer points to, when its type asks for one.
    bool has_bit_fields = false;         ///< In what a pointer points to.
};

/// The local variable of these live frames that holds `address`.
std::optional<Object> local_variable_at(const CallStack& stack, Address address);
/// Whether this line declares a variable of this size in these live frames.
bool declares_variable(const CallStack& stack, const Place& line, std::size_t size);
/// The pointer or handle that lay at `address` while these frames were live.
std::optional<Object> pointer_stored_at(const CallStack& stack, Address address);
/// The pointers in these live frames, innermost first.
std::vector<Object> pointers_in(const CallStack& stack);
/// Those of them that point into the allocation.
std::vector<Object> pointers_into(const device::Allocation& allocation, const CallStack& stack);

inline Address value_of(const Object& pointer) { return *device::pointer_to<Address>(pointer.address); }

}  // namespace clinic::checks
