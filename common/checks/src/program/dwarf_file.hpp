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

    std::optional<report::Place> user_place(device::Address pc);
    /// The function at `pc` and the blocks and inlined calls in it that hold `pc`, outermost first.
    std::vector<Dwarf_Die> scopes(device::Address pc);
    report::Place declared_at(Dwarf_Die variable);
    /// The "canonical frame address", from which g++ counts its variables.
    device::Address frame_address(const device::Frame& frame);
    device::Address start_of(Dwarf_Die function) const;

private:
    struct Function {
        Dwarf_Addr begin = 0;
        Dwarf_Addr end = 0;
        Dwarf_Die die{};
    };

    DwarfFile(Dwarf* dwarf, device::Address bias);
    void index_functions(Dwarf_Die parent);
    bool is_users_file(const std::string& path) const;

    Dwarf* dwarf_;
    device::Address bias_;
    std::vector<Dwarf_Die> units_;
    std::vector<Function> functions_;
    std::string own_headers_;
    Dwarf_CFI* frames_ = nullptr;
};

std::optional<Dwarf_Word> number_attribute(Dwarf_Die& die, unsigned name);

template <class Visit>
void for_each_child(Dwarf_Die parent, Visit visit) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) visit(child);
}

}  // namespace clinic::checks
