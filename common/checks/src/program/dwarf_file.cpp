#include "program/dwarf_file.hpp"

#include <dwarf.h>
#include <fcntl.h>

#include <algorithm>
#include <map>
#include <memory>

namespace clinic::checks {
namespace {

const char* file_name(Dwarf_Die unit, std::size_t index) {
    Dwarf_Files* files = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrcfiles(&unit, &files, &count) != 0 || index >= count) return nullptr;
    return dwarf_filesrc(files, index, nullptr, nullptr);
}

/// libdw puts the compiler's working folder before a relative path, and users know the path as they gave it.
std::string as_given(Dwarf_Die unit, const char* path) {
    if (path == nullptr) return {};
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    const char* unit_name = dwarf_diename(&unit);
    const std::string full = path;
    const std::string prefix = std::string(folder != nullptr ? folder : "") + '/';
    const bool given_in_full = unit_name != nullptr && full == unit_name;
    return folder != nullptr && !given_in_full && full.starts_with(prefix) ? full.substr(prefix.size()) : full;
}

}  // namespace

std::optional<Dwarf_Word> number_attribute(Dwarf_Die& die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    if (dwarf_formudata(dwarf_attr_integrate(&die, name, &attribute), &value) != 0) return std::nullopt;
    return value;
}

DwarfFile* DwarfFile::containing(device::Address pc) {
    static std::map<const device::Module*, std::unique_ptr<DwarfFile>> files;
    const device::Module* module = device::module_at(pc);
    if (module == nullptr) return nullptr;
    const auto [entry, is_new] = files.try_emplace(module);
    if (is_new) {
        if (Dwarf* dwarf = dwarf_begin(open(module->path.c_str(), O_RDONLY | O_CLOEXEC), DWARF_C_READ)) {
            entry->second.reset(new DwarfFile(dwarf, module->bias));
        }
    }
    return entry->second.get();
}

DwarfFile::DwarfFile(Dwarf* dwarf, device::Address bias) : dwarf_(dwarf), bias_(bias) {
    Dwarf_CU* unit = nullptr;
    Dwarf_Die die;
    while (dwarf_get_units(dwarf_, unit, &unit, nullptr, nullptr, &die, nullptr) == 0) {
        units_.push_back(die);
        for (std::size_t index = 0; own_headers_.empty() && file_name(die, index) != nullptr; ++index) {
            const std::string path = as_given(die, file_name(die, index));
            if (const std::size_t at = path.rfind("/clinic_cuda/"); at != std::string::npos) {
                own_headers_ = path.substr(0, at + 1);
            }
        }
    }
}

bool DwarfFile::is_users_file(const std::string& path) const {
    if (path.empty() || path.ends_with('>') || (!own_headers_.empty() && path.starts_with(own_headers_))) return false;
    constexpr std::array kLibraryFolders = {"/usr/include/",  "/usr/local/include/", "/include/c++/",
                                            "/lib/gcc/",      "/lib/clang/",         "/include/thrust/",
                                            "/include/cccl/", "/include/clinic/"};
    return std::none_of(kLibraryFolders.begin(), kLibraryFolders.end(),
                        [&](const char* folder) { return path.find(folder) != std::string::npos; });
}

void DwarfFile::index_functions(Dwarf_Die parent) {
    for_each_child(parent, [&](Dwarf_Die& child) {
        const int tag = dwarf_tag(&child);
        Function function{.die = child};
        if (tag == DW_TAG_subprogram && dwarf_lowpc(&child, &function.begin) == 0 &&
            dwarf_highpc(&child, &function.end) == 0) {
            functions_.push_back(function);
        }
        // g++ describes a lambda's body inside its class, inside the function that holds it.
        if (tag == DW_TAG_namespace || tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block ||
            tag == DW_TAG_structure_type || tag == DW_TAG_class_type) {
            index_functions(child);
        }
    });
}

std::vector<Dwarf_Die> DwarfFile::scopes(device::Address pc) {
    if (functions_.empty()) {
        for (const Dwarf_Die& unit : units_) index_functions(unit);
    }
    const Dwarf_Addr address = pc - 1 - bias_;
    const auto function = std::find_if(functions_.begin(), functions_.end(), [&](const Function& candidate) {
        return candidate.begin <= address && address < candidate.end;
    });
    if (function == functions_.end()) return {};
    std::vector<Dwarf_Die> found = {function->die};
    for (std::size_t depth = 0; depth < found.size(); ++depth) {
        for_each_child(found[depth], [&](Dwarf_Die& child) {
            const int tag = dwarf_tag(&child);
            const bool is_scope = tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine;
            if (is_scope && found.size() == depth + 1 && dwarf_haspc(&child, address) == 1) found.push_back(child);
        });
    }
    return found;
}

std::optional<report::Place> DwarfFile::user_place(device::Address pc) {
    const Dwarf_Addr address = pc - 1 - bias_;
    for (Dwarf_Die& unit : units_) {
        Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
        if (line == nullptr || dwarf_haspc(&unit, address) != 1) continue;
        report::Place place{as_given(unit, dwarf_linesrc(line, nullptr, nullptr))};
        dwarf_lineno(line, &place.line);
        if (is_users_file(place.file)) return place;

        std::vector<Dwarf_Die> inlined = scopes(pc);
        for (auto call = inlined.rbegin(); call != inlined.rend(); ++call) {
            const auto file = number_attribute(*call, DW_AT_call_file);
            if (!file) continue;
            place = {as_given(unit, file_name(unit, *file)),
                     static_cast<int>(number_attribute(*call, DW_AT_call_line).value_or(0))};
            if (is_users_file(place.file)) return place;
        }
    }
    return std::nullopt;
}

report::Place DwarfFile::declared_at(Dwarf_Die variable) {
    Dwarf_Die unit;
    const auto file = number_attribute(variable, DW_AT_decl_file);
    if (!file || dwarf_diecu(&variable, &unit, nullptr, nullptr) == nullptr) return {};
    const report::Place place{as_given(unit, file_name(unit, *file)),
                              static_cast<int>(number_attribute(variable, DW_AT_decl_line).value_or(0))};
    return is_users_file(place.file) ? place : report::Place{};
}

device::Address DwarfFile::start_of(Dwarf_Die function) const {
    Dwarf_Addr start = 0;
    dwarf_lowpc(&function, &start);
    return start + bias_;
}

device::Address DwarfFile::frame_address(const device::Frame& frame) {
    if (frames_ == nullptr) frames_ = dwarf_getcfi_elf(dwarf_getelf(dwarf_));
    Dwarf_Frame* rules = nullptr;
    if (dwarf_cfi_addrframe(frames_, frame.pc - 1 - bias_, &rules) != 0) return 0;
    // The frame pointer points at its own saved value, and the rules say how far below the frame's address that is.
    std::array<Dwarf_Op, 3> room{};
    Dwarf_Op* steps = nullptr;
    std::size_t count = 0;
    const bool is_simple = dwarf_frame_register(rules, kFramePointerRegister, room.data(), &steps, &count) == 0 &&
                           count == 2 && steps[0].atom == DW_OP_call_frame_cfa && steps[1].atom == DW_OP_plus_uconst;
    const device::Address address = is_simple ? frame.frame_pointer - steps[1].number : 0;
    std::free(rules);
    return address;
}

}  // namespace clinic::checks
