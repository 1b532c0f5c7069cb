#include "inspect/object_file.hpp"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"

namespace clinic::toolchain {
namespace {

Space space_of_alignment(std::uint64_t alignment, bool is_code) {
    const auto lowest = static_cast<std::uint64_t>(is_code ? Space::Both : Space::DeviceVariable);
    const auto highest = static_cast<std::uint64_t>(is_code ? Space::Kernel : Space::ManagedVariable);
    return alignment >= lowest && alignment <= highest ? static_cast<Space>(alignment) : Space::Host;
}

class ObjectReader {
public:
    explicit ObjectReader(const std::filesystem::path& path) : bytes_(support::read_file(path).value_or("")) {
        [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
        elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
        std::size_t sections = 0;
        if (!elf_ || gelf_getehdr(elf_.get(), &header_) == nullptr || elf_getshdrnum(elf_.get(), &sections) != 0 ||
            elf_getshdrstrndx(elf_.get(), &section_names_) != 0) {
            throw std::runtime_error("the compiler left no usable object file at " + path.string());
        }
        object_.path = path;
        object_.nodes.resize(sections);
    }

    ObjectFile read() {
        for (const auto step :
             {&ObjectReader::read_section, &ObjectReader::read_symbols, &ObjectReader::read_relocations}) {
            for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf_.get(), section)) != nullptr;) {
                GElf_Shdr header{};
                if (gelf_getshdr(section, &header) != nullptr) (this->*step)(section, header);
            }
        }
        return std::move(object_);
    }

private:
    std::string string_at(std::size_t table, std::size_t offset) const {
        const char* text = elf_strptr(elf_.get(), table, offset);
        return text != nullptr ? text : "";
    }

    void read_section(Elf_Scn* section, const GElf_Shdr& header) {
        if (header.sh_type == SHT_SYMTAB_SHNDX) large_indices_ = elf_getdata(section, nullptr);
        if ((header.sh_flags & SHF_ALLOC) == 0) return;
        const bool is_code = (header.sh_flags & SHF_EXECINSTR) != 0;
        const bool constant_once_loaded = string_at(section_names_, header.sh_name).starts_with(".data.rel.ro");
        object_.nodes[elf_ndxscn(section)] = {.defined = true,
                                              .is_code = is_code,
                                              .writable = (header.sh_flags & SHF_WRITE) != 0 && !constant_once_loaded,
                                              .zero_filled = header.sh_type == SHT_NOBITS,
                                              .space = space_of_alignment(header.sh_addralign, is_code),
                                              .size = header.sh_size,
                                              .file_offset = header.sh_offset};
    }

    void read_symbols(Elf_Scn* section, const GElf_Shdr& header) {
        if (header.sh_type != SHT_SYMTAB) return;
        Elf_Data* data = elf_getdata(section, nullptr);
        GElf_Sym symbol{};
        Elf32_Word large_index = 0;
        for (int index = 0; gelf_getsymshndx(data, large_indices_, index, &symbol, &large_index) != nullptr; ++index) {
            std::string name = string_at(header.sh_link, symbol.st_name);
            std::size_t node = symbol.st_shndx < SHN_LORESERVE ? symbol.st_shndx : 0;
            if (symbol.st_shndx == SHN_XINDEX) node = large_index;
            if (node >= object_.nodes.size()) node = 0;
            const int type = GELF_ST_TYPE(symbol.st_info);
            if (symbol.st_shndx == SHN_UNDEF) {
                node = object_.nodes.size();
                object_.nodes.push_back({.symbol = std::move(name)});
            } else if (node != 0 && (type == STT_FUNC || type == STT_OBJECT || type == STT_TLS) &&
                       !name.starts_with(".L")) {
                const int binding = GELF_ST_BIND(symbol.st_info);
                if (object_.nodes[node].symbol.empty()) object_.nodes[node].symbol = name;
                object_.symbols.push_back({std::move(name), node, binding == STB_LOCAL, binding == STB_WEAK});
            }
            node_of_symbol_.push_back(node);
        }
    }

    void read_relocations(Elf_Scn* section, const GElf_Shdr& header) {
        if (header.sh_type != SHT_RELA || header.sh_info >= object_.nodes.size()) return;
        Node& node = object_.nodes[header.sh_info];
        if (node.symbol.empty()) return;
        Elf_Data* data = elf_getdata(section, nullptr);
        GElf_Rela relocation{};
        for (int index = 0; gelf_getrela(data, index, &relocation) != nullptr; ++index) {
            const std::size_t symbol = GELF_R_SYM(relocation.r_info);
            if (symbol >= node_of_symbol_.size()) continue;
            node.references.push_back(
                {header.sh_info, relocation.r_offset, node_of_symbol_[symbol], is_call(node, relocation)});
        }
        std::sort(node.references.begin(), node.references.end(),
                  [](const Reference& left, const Reference& right) { return left.offset < right.offset; });
    }

    bool is_call(const Node& node, const GElf_Rela& relocation) const {
        const auto type = GELF_R_TYPE(relocation.r_info);
        if (header_.e_machine == EM_AARCH64) return type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26;
        const std::size_t opcode = node.file_offset + relocation.r_offset - 1;
        return node.is_code && opcode < bytes_.size() && (bytes_[opcode] == '\xe8' || bytes_[opcode] == '\xe9');
    }

    std::string bytes_;
    std::unique_ptr<Elf, int (*)(Elf*)> elf_{nullptr, elf_end};
    GElf_Ehdr header_{};
    std::size_t section_names_ = 0;
    Elf_Data* large_indices_ = nullptr;
    std::vector<std::size_t> node_of_symbol_;
    ObjectFile object_;
};

std::size_t end_of_group(std::string_view text, std::size_t at) {
    for (int depth = 0; at < text.size(); ++at) {
        if (support::contains("<([{", text.substr(at, 1))) ++depth;
        if (support::contains(">)]}", text.substr(at, 1)) && --depth == 0) break;
    }
    return std::min(at + 1, text.size());
}

}  // namespace

ObjectFile read_object(const std::filesystem::path& path) { return ObjectReader(path).read(); }

std::string demangled(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    const std::unique_ptr<char, void (*)(void*)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      std::free);
    return text ? text.get() : symbol;
}

std::string qualified_name(const std::string& symbol) {
    const std::string signature = demangled(symbol);
    std::string name;
    for (std::string_view rest = signature; !rest.empty();) {
        if (rest.starts_with("operator") && rest.size() > 8 && !support::is_name_character(rest[8]) &&
            (name.empty() || name.back() == ':')) {
            const std::string_view whole = rest.substr(0, rest.find('(', 9));
            return name += whole.substr(0, whole.find('<', 10));
        }
        std::size_t length = 1;
        if (support::contains("<([{", rest.substr(0, 1))) {
            length = end_of_group(rest, 0);
            if (rest.starts_with("{lambda")) name += "lambda";
            if (rest.front() == '(' && !name.empty() && !support::contains(rest.substr(length, 8), "::")) break;
        } else if (rest.starts_with(" const::")) {
            length = 6;
        } else if (rest.front() == ' ') {
            name.clear();  // That was the return type.
        } else if (rest.front() != ':' || !name.empty()) {
            name += rest.front();
        }
        rest.remove_prefix(length);
    }
    return name;
}

std::string plain_name(const std::string& symbol) {
    const std::string name = qualified_name(symbol);
    const std::size_t scope = name.rfind("::");
    const std::string last = scope == std::string::npos ? name : name.substr(scope + 2);
    if (support::mentions(last, "operator")) return "operator";
    return last.starts_with('~') ? last.substr(1) : last;
}

}  // namespace clinic::toolchain
