#pragma once

#include <elfutils/libdw.h>

#include <optional>
#include <string>
#include <vector>

#include "clinic/device/image.hpp"
#include "clinic/report/place.hpp"

namespace clinic::checks {

#if defined(__aarch64__)
inline constexpr unsigned kFramePointerRegister = 29;
#else
inline constexpr unsigned kFramePointerRegister = 6;
#endif

/// The debug information of one module. Addresses are those of the running process.
class DwarfFile {
public:
    /// Null when no module holds `pc`, or it has no debug information.
    static DwarfFile* containing(device::Address pc);

    /// The line of the call that returns to `pc`.
    std::optional<report::Place> place(device::Address pc);
    /// That line, and then those of the inlined calls that led to it.
    std::vector<report::Place> places(device::Address pc);
    /// The function at `pc` and the blocks and inlined calls in it that hold `pc`, outermost first.
    std::vector<Dwarf_Die> scopes(device::Address pc);
    static report::Place declared_at(Dwarf_Die variable);
    static bool is_library_type(Dwarf_Die type);
    device::Address start_of(Dwarf_Die function) const;

private:
    struct Function {
        Dwarf_Addr begin = 0;
        Dwarf_Addr end = 0;
        Dwarf_Die die{};
    };

    DwarfFile(Dwarf* dwarf, device::Address bias);
    void index_functions(Dwarf_Die parent);
    static report::Place place_in(Dwarf_Die die, unsigned file_attribute, unsigned line_attribute);

    Dwarf* dwarf_;
    device::Address bias_;
    std::vector<Dwarf_Die> units_;
    std::vector<Function> functions_;
};

std::optional<Dwarf_Word> number_attribute(Dwarf_Die& die, unsigned name);

template <class Visit>
void for_each_child(Dwarf_Die parent, Visit visit) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) visit(child);
}

}  // namespace clinic::checks
