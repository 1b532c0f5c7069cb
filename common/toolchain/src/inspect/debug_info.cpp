#include "inspect/debug_info.hpp"

#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include <map>

namespace clinic::toolchain {
namespace {

Dwarf_Word number_of(Dwarf_Die* entry, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &value);
    return value;
}

/// The inlined calls that hold `address`, outermost first.
void find_inlined_calls(Dwarf_Die parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
    Dwarf_Die child;
    for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
        if (dwarf_haspc(&child, address) != 1) continue;
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine) calls.push_back(child);
        return find_inlined_calls(child, address, calls);
    }
}

}  // namespace

Module::Module(const std::filesystem::path& path) : session_(nullptr, dwfl_end) {
    // libdw's own search for separate debug files may ask a server.
    static const Dwfl_Callbacks callbacks{.find_debuginfo = [](auto...) { return -1; },
                                          .section_address = dwfl_offline_section_address};
    session_.reset(dwfl_begin(&callbacks));
    module_ = dwfl_report_offline(session_.get(), "", path.c_str(), -1);
    dwfl_report_end(session_.get(), nullptr, nullptr);
}

std::uint64_t Module::bias() const {
    Dwarf_Addr bias = 0;
    dwfl_module_getelf(module_, &bias);
    return bias;
}

struct DebugInfo::Loaded {
    explicit Loaded(const std::filesystem::path& path) : file(path) {
        Dwarf_Addr bias = 0;
        unit = dwfl_module_nextcu(file.get(), nullptr, &bias);
        elf = dwfl_module_getelf(file.get(), &bias);
        if (unit != nullptr) find_functions(*unit);
    }

    void find_functions(Dwarf_Die parent) {
        Dwarf_Die child;
        for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) {
            Dwarf_Addr start = 0;
            if (dwarf_tag(&child) == DW_TAG_subprogram && dwarf_lowpc(&child, &start) == 0) functions[start] = child;
            find_functions(child);
        }
    }

    Dwarf_Addr address_of(std::size_t node) const {
        GElf_Shdr header{};
        gelf_getshdr(elf_getscn(elf, node), &header);
        return header.sh_addr;
    }

    Dwarf_Die* function(std::size_t node) {
        const auto found = functions.find(address_of(node));
        return found == functions.end() ? nullptr : &found->second;
    }

    Module file;
    Dwarf_Die* unit = nullptr;
    Elf* elf = nullptr;
    std::map<Dwarf_Addr, Dwarf_Die> functions;
};

DebugInfo::DebugInfo(const ObjectFile& object, const std::vector<std::string>& user_files)
    : object_(object), user_files_(user_files) {}

DebugInfo::~DebugInfo() = default;

DebugInfo::Loaded& DebugInfo::loaded() {
    if (!loaded_) loaded_ = std::make_unique<Loaded>(object_.path);
    return *loaded_;
}

std::optional<report::Place> DebugInfo::users_place(const char* file, int line) const {
    if (file == nullptr) return std::nullopt;
    // DWARF may keep a name relative to the compiler's folder, or join the two.
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(loaded_->unit, DW_AT_comp_dir, &attribute));
    const auto resolved = [base = std::filesystem::path(folder != nullptr ? folder : "")](const std::string& name) {
        return (base / name).lexically_normal();
    };
    for (const std::string& name : user_files_) {
        if (resolved(name) == resolved(file)) return report::Place{name, line};
    }
    return std::nullopt;
}

std::optional<Site> DebugInfo::site(std::size_t node, std::uint64_t offset) {
    Loaded& debug = loaded();
    Dwarf_Die* function = debug.function(node);
    if (function == nullptr) return std::nullopt;
    const Dwarf_Addr address = debug.address_of(node) + offset;
    Dwarf_Line* row = dwarf_getsrc_die(debug.unit, address);
    int line = 0;
    dwarf_lineno(row, &line);
    std::optional<report::Place> place = users_place(dwarf_linesrc(row, nullptr, nullptr), line);

    std::vector<Dwarf_Die> calls;
    find_inlined_calls(*function, address, calls);
    Dwarf_Files* files = nullptr;
    dwarf_getsrcfiles(debug.unit, &files, nullptr);
    std::string wrapper;
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
        // g++ gives the code of an artificial function its caller's line, so the declaration decides.
        if (place && users_place(dwarf_decl_file(&*call), 0)) break;
        place = users_place(dwarf_filesrc(files, number_of(&*call, DW_AT_call_file), nullptr, nullptr),
                            static_cast<int>(number_of(&*call, DW_AT_call_line)));
        const char* name = dwarf_diename(&*call);
        wrapper = name != nullptr ? name : "";
        if (place) break;
    }
    if (!place) return std::nullopt;
    return Site{*place, wrapper.substr(0, wrapper.find('<'))};
}

bool DebugInfo::is_generated(std::size_t node) {
    Dwarf_Die* function = loaded().function(node);
    return function != nullptr &&
           (dwarf_hasattr_integrate(function, DW_AT_artificial) != 0 || number_of(function, DW_AT_defaulted) != 0);
}

}  // namespace clinic::toolchain
