#include "clinic/device/image.hpp"

#include <fcntl.h>
#include <gelf.h>
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <map>
#include <memory>
#include <vector>

namespace clinic::device {
namespace {

std::string executable_path() {
    const char* const link = "/proc/self/exe";
    return access(link, R_OK) == 0 ? link : pointer_to<const char>(getauxval(AT_EXECFN));
}

int describe_module(dl_phdr_info* loaded, std::size_t /*size*/, void* list) {
    auto& modules = *static_cast<std::deque<Module>*>(list);
    Module module{.path = modules.empty() ? executable_path() : loaded->dlpi_name, .bias = loaded->dlpi_addr};
    Address read_only_end = 0;
    for (int index = 0; index < loaded->dlpi_phnum; ++index) {
        const auto& segment = loaded->dlpi_phdr[index];
        const Address begin = module.bias + segment.p_vaddr;
        const Address end = begin + segment.p_memsz;
        if (segment.p_type == PT_GNU_RELRO) read_only_end = std::max(read_only_end, end);
        if (segment.p_type != PT_LOAD) continue;
        if (module.end == 0) module.begin = begin;
        module.end = end;
        if ((segment.p_flags & PF_W) == 0) read_only_end = std::max(read_only_end, end);
    }
    module.writable_begin = read_only_end;
    modules.push_back(std::move(module));
    return 0;
}

const std::deque<Module>& modules() {
    static const std::deque<Module> loaded = [] {
        std::deque<Module> found;
        dl_iterate_phdr(describe_module, &found);
        return found;
    }();
    return loaded;
}

/// The file stays mapped, because the names point into it.
std::vector<Symbol> read_symbols(const Module& module) {
    std::vector<Symbol> symbols;
    elf_version(EV_CURRENT);
    const int file = open(module.path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return symbols;
    Elf* elf = elf_begin(file, ELF_C_READ_MMAP, nullptr);
    for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr; section = elf_nextscn(elf, section)) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
        Elf_Data* table = elf_getdata(section, nullptr);
        GElf_Sym entry;
        for (int index = 0; gelf_getsym(table, index, &entry) != nullptr; ++index) {
            const int type = GELF_ST_TYPE(entry.st_info);
            const char* name = elf_strptr(elf, header.sh_link, entry.st_name);
            if ((type != STT_FUNC && type != STT_OBJECT) || entry.st_size == 0 || name == nullptr) continue;
            symbols.push_back({module.bias + entry.st_value, entry.st_size, name});
        }
    }
    close(file);
    std::sort(symbols.begin(), symbols.end(), [](const Symbol& a, const Symbol& b) { return a.begin < b.begin; });
    return symbols;
}

const std::vector<Symbol>& symbols_of(const Module& module) {
    static std::map<const Module*, std::vector<Symbol>> tables;
    const auto [table, is_new] = tables.try_emplace(&module);
    if (is_new) table->second = read_symbols(module);
    return table->second;
}

/// Removes every bracketed part, and with it the parameters and template arguments.
}  // namespace

const Module& executable() { return modules().front(); }

const Module* module_at(Address address) {
    for (const Module& module : modules()) {
        if (module.contains(address)) return &module;
    }
    return nullptr;
}

const Symbol* symbol_at(Address address) {
    const Module* module = module_at(address);
    if (module == nullptr) return nullptr;
    const std::vector<Symbol>& symbols = symbols_of(*module);
    auto after = std::upper_bound(symbols.begin(), symbols.end(), address,
                                  [](Address wanted, const Symbol& symbol) { return wanted < symbol.begin; });
    if (after == symbols.begin()) return nullptr;
    const Symbol& symbol = *--after;
    return address - symbol.begin < symbol.size ? &symbol : nullptr;
}

}  // namespace clinic::device
