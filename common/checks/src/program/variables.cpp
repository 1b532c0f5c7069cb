// The compiler keeps the host's pointers, arrays and structures in their frames, so a frame pointer finds them.
#include <dwarf.h>
#include <fmt/core.h>

#include <functional>
#include <span>

#include "clinic/support/symbols.hpp"
#include "program/debug_info.hpp"
#include "program/dwarf_file.hpp"

namespace clinic::checks {
namespace {

/// Whether a frame's memory may be read, which a variable-length array needs.
enum class Frames { Live, Gone };

struct Local {
    Object object;
    Dwarf_Die type;
};

std::optional<Dwarf_Die> type_of(Dwarf_Die die) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &type) == nullptr) return std::nullopt;
    return dwarf_peel_type(&type, &type) == 0 ? std::optional(type) : std::nullopt;
}

std::size_t size_of_type(std::optional<Dwarf_Die> type) {
    Dwarf_Word size = 0;
    return type && dwarf_aggregate_size(&*type, &size) == 0 ? size : 0;
}

std::size_t element_size_of(Dwarf_Die type) {
    std::optional<Dwarf_Die> element = type_of(type);
    while (element && dwarf_tag(&*element) == DW_TAG_array_type) element = type_of(*element);
    return size_of_type(element);
}

/// On Arm, clang places some variables from the stack pointer, and only the function's first instructions say how far
/// below the frame pointer that lies. Gives 0 where they do not.
Address arm_stack_pointer(const device::Frame& frame, Address function) {
    constexpr std::uint32_t kAddToFramePointer = 0x910003fd;  // add x29, sp, #n
    constexpr std::uint32_t kSubtractFromStack = 0xd10003ff;  // sub sp, sp, #n
    constexpr std::uint32_t kAlignStack = 0x9240013f;         // and sp, x9, #mask
    constexpr std::uint32_t kOperand = 0x1fff << 10;
    constexpr std::size_t kLongestPrologue = 24;
    Address stack_pointer = 0;
    const auto* const first = device::pointer_to<std::uint32_t>(function);
    for (const std::uint32_t instruction : std::span(first, std::min(kLongestPrologue, (frame.pc - function) / 4))) {
        const Address operand = Address{instruction >> 10 & 0xfff} << (instruction >> 22 & 1) * 12;
        if ((instruction & ~kOperand) == kAddToFramePointer) stack_pointer = frame.frame_pointer - operand;
        if ((instruction & ~kOperand) == kSubtractFromStack && stack_pointer != 0) stack_pointer -= operand;
        if ((instruction | kOperand) == (kAlignStack | kOperand)) return 0;
    }
    return stack_pointer;
}

class FrameReader {
public:
    FrameReader(DwarfFile& file, const device::Frame& frame, Dwarf_Die function, Frames frames)
        : frame_(frame), is_live_(frames == Frames::Live) {
        Dwarf_Attribute attribute;
        Dwarf_Op* steps = nullptr;
        std::size_t count = 0;
        if (dwarf_getlocation(dwarf_attr(&function, DW_AT_frame_base, &attribute), &steps, &count) != 0) return;
        if (steps->atom == DW_OP_reg0 + kFramePointerRegister) base_ = frame.frame_pointer;
        if (steps->atom == DW_OP_reg29) stack_pointer_ = arm_stack_pointer(frame, file.start_of(function));
    }

    /// Gives 0 for an expression that is not a simple place in the frame.
    Address evaluate(Dwarf_Die die, unsigned name) const {
        Dwarf_Attribute attribute;
        Dwarf_Op* steps = nullptr;
        std::size_t count = 0;
        if (dwarf_getlocation(dwarf_attr(&die, name, &attribute), &steps, &count) != 0 || count == 0) return 0;
        Address address = 0;
        if (steps->atom == DW_OP_fbreg && base_ != 0) address = base_ + steps->number;
        if (steps->atom == DW_OP_breg0 + kFramePointerRegister) address = frame_.frame_pointer + steps->number;
        if (steps->atom == DW_OP_breg31 && stack_pointer_ != 0) address = stack_pointer_ + steps->number;
        if (count == 1 || address == 0) return address;
        return count == 2 && steps[1].atom == DW_OP_deref && is_live_ ? *device::pointer_to<Address>(address) : 0;
    }

    std::size_t size_of(Dwarf_Die type) const {
        if (const std::size_t fixed = size_of_type(type); fixed != 0 || dwarf_tag(&type) != DW_TAG_array_type)
            return fixed;
        // A variable-length array keeps its length in a variable.
        std::size_t size = size_of_type(type_of(type));
        for_each_child(type, [&](Dwarf_Die& range) {
            Dwarf_Attribute attribute;
            Dwarf_Die length;
            const bool varies = dwarf_formref_die(dwarf_attr(&range, DW_AT_count, &attribute), &length) != nullptr;
            const Address stored = varies && is_live_ ? evaluate(length, DW_AT_location) : 0;
            size *= stored != 0 ? *device::pointer_to<std::size_t>(stored)
                                : number_attribute(range, DW_AT_count).value_or(0);
        });
        return size;
    }

private:
    device::Frame frame_;
    bool is_live_;
    Address base_ = 0;
    Address stack_pointer_ = 0;
};

std::vector<Local> locals_of(const CallStack& stack, Frames frames) {
    std::vector<Local> locals;
    for (const device::Frame& frame : stack) {
        DwarfFile* file =
            device::sections.users_host.contains(frame.pc - 1) ? DwarfFile::containing(frame.pc) : nullptr;
        const std::vector<Dwarf_Die> scopes = file != nullptr ? file->scopes(frame.pc) : std::vector<Dwarf_Die>{};
        if (scopes.empty()) continue;
        const FrameReader reader(*file, frame, scopes.front(), frames);
        for (const Dwarf_Die& scope : scopes) {
            for_each_child(scope, [&](Dwarf_Die& die) {
                if (dwarf_tag(&die) != DW_TAG_variable && dwarf_tag(&die) != DW_TAG_formal_parameter) return;
                const char* name = dwarf_diename(&die);
                const Address address = reader.evaluate(die, DW_AT_location);
                const std::optional<Dwarf_Die> type = type_of(die);
                const Place place = DwarfFile::declared_at(die);
                if (name == nullptr || name[0] == '_' || address == 0 || !type || place.line == 0) return;
                locals.push_back({{name, place, address, reader.size_of(*type), element_size_of(*type)}, *type});
            });
        }
    }
    return locals;
}

/// Calls `visit` for each pointer inside the object. Of an array it looks only at the element that holds `wanted`.
void find_pointers(const Object& object, Dwarf_Die type, Address wanted, const std::function<void(Object)>& visit,
                   bool is_librarys = false) {
    const int tag = dwarf_tag(&type);
    if (tag == DW_TAG_pointer_type) {
        visit({object.name, object.place, object.address, sizeof(Address), element_size_of(type)});
    } else if (tag == DW_TAG_array_type) {
        const std::optional<Dwarf_Die> element = type_of(type);
        const std::size_t size = size_of_type(element);
        if (!element || size == 0 || wanted - object.address >= object.size) return;
        const std::size_t index = (wanted - object.address) / size;
        find_pointers({fmt::format("{}[{}]", object.name, index), object.place, object.address + index * size, size},
                      *element, wanted, visit);
    } else if (tag == DW_TAG_structure_type || tag == DW_TAG_class_type) {
        is_librarys = is_librarys || DwarfFile::is_library_type(type);
        for_each_child(type, [&](Dwarf_Die& member) {
            const auto offset = number_attribute(member, DW_AT_data_member_location);
            const std::optional<Dwarf_Die> member_type = type_of(member);
            if (!offset || !member_type) return;
            // The insides of std::vector and its kin go by the name of the variable.
            const char* name = dwarf_diename(&member);
            const bool is_shown = name != nullptr && !is_librarys;
            find_pointers({is_shown ? object.name + '.' + name : object.name, object.place, object.address + *offset,
                           size_of_type(member_type)},
                          *member_type, wanted, visit, is_librarys);
        });
    }
}

}  // namespace

std::optional<Object> local_variable_at(const CallStack& stack, Address address) {
    for (const Local& local : locals_of(stack, Frames::Live)) {
        if (address - local.object.address < local.object.size) return local.object;
    }
    return std::nullopt;
}

std::optional<Object> pointer_stored_at(const CallStack& stack, Address address) {
    if (const device::Symbol* global = device::symbol_at(address);
        global != nullptr && global->size == sizeof(Address)) {
        return Object{support::short_name(global->name), {}, address, sizeof(Address)};
    }
    std::optional<Object> found;
    for (const Local& local : locals_of(stack, Frames::Gone)) {
        find_pointers(local.object, local.type, address, [&](Object pointer) {
            if (pointer.address == address) found = std::move(pointer);
        });
    }
    return found;
}

std::vector<Object> pointers_in(const CallStack& stack) {
    std::vector<Object> pointers;
    for (Local& local : locals_of(stack, Frames::Live)) {
        const auto keep = [&](Object pointer) { pointers.push_back(std::move(pointer)); };
        find_pointers(local.object, local.type, 0, keep);
    }
    return pointers;
}

}  // namespace clinic::checks
