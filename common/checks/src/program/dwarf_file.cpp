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

/// The compiler calls its working folder `.`, which libdw puts before a relative path.
std::string as_given(const char* path) {
    std::string_view name = path != nullptr ? path : "";
    while (name.starts_with("./")) name.remove_prefix(2);
    return std::string(name);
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
    while (dwarf_get_units(dwarf_, unit, &unit, nullptr, nullptr, &die, nullptr) == 0) units_.push_back(die);
}

void DwarfFile::index_functions(Dwarf_Die parent) {
    for_each_child(parent, [&](Dwarf_Die& child) {
        const int tag = dwarf_tag(&child);
        Function function{.die = child};
        if (tag == DW_TAG_subprogram && dwarf_lowpc(&child, &function.begin) == 0 &&
            dwarf_highpc(&child, &function.end) == 0) {
            functions_.push_back(function);
        }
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

std::optional<report::Place> DwarfFile::place(device::Address pc) {
    const Dwarf_Addr address = pc - 1 - bias_;
    for (Dwarf_Die& unit : units_) {
        Dwarf_Line* line = dwarf_haspc(&unit, address) == 1 ? dwarf_getsrc_die(&unit, address) : nullptr;
        if (line == nullptr) continue;
        report::Place place{as_given(dwarf_linesrc(line, nullptr, nullptr))};
        dwarf_lineno(line, &place.line);
        if (place.line != 0) return place;
    }
    return std::nullopt;
}

std::vector<report::Place> DwarfFile::places(device::Address pc) {
    std::vector<report::Place> found;
    if (const std::optional<report::Place> innermost = place(pc)) found.push_back(*innermost);
    std::vector<Dwarf_Die> inlined = scopes(pc);
    for (auto call = inlined.rbegin(); call != inlined.rend(); ++call) {
        const report::Place place = place_in(*call, DW_AT_call_file, DW_AT_call_line);
        if (place.line != 0) found.push_back(place);
    }
    return found;
}

report::Place DwarfFile::declared_at(Dwarf_Die variable) {
    return place_in(variable, DW_AT_decl_file, DW_AT_decl_line);
}

bool DwarfFile::is_library_type(Dwarf_Die type) {
    Dwarf_Die* outer = nullptr;
    const int depth = dwarf_getscopes_die(&type, &outer);
    // The type itself comes first, and its unit last.
    const char* outermost = depth > 2 ? dwarf_diename(&outer[depth - 2]) : nullptr;
    std::free(outer);
    const std::string_view name = outermost != nullptr ? outermost : "";
    return name == "std" || name == "thrust" || name == "cuda";
}

report::Place DwarfFile::place_in(Dwarf_Die die, unsigned file_attribute, unsigned line_attribute) {
    Dwarf_Die unit;
    const auto file = number_attribute(die, file_attribute);
    if (!file || dwarf_diecu(&die, &unit, nullptr, nullptr) == nullptr) return {};
    return {as_given(file_name(unit, *file)), static_cast<int>(number_attribute(die, line_attribute).value_or(0))};
}

device::Address DwarfFile::start_of(Dwarf_Die function) const {
    Dwarf_Addr start = 0;
    dwarf_lowpc(&function, &start);
    return start + bias_;
}

}  // namespace clinic::checks
