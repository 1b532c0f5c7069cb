// An object file as a graph. Each function and variable has a section of its own, and relocations join them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "spaces.hpp"

namespace clinic::toolchain {

struct Reference {
    std::size_t from = 0;      ///< The node that holds it.
    std::uint64_t offset = 0;  ///< Within that node.
    std::size_t to = 0;
    bool is_call = false;
};

/// A section, or a symbol that the file uses and does not define.
struct Node {
    std::string symbol;  ///< Mangled. Empty for literals and for the compiler's own tables.
    bool defined = false;
    bool is_code = false;
    bool writable = false;
    bool zero_filled = false;
    Space space = Space::Host;
    std::uint64_t size = 0;
    std::uint64_t file_offset = 0;
    std::vector<Reference> references;  ///< In the order of the code.
};

struct Symbol {
    std::string name;
    std::size_t node = 0;
    bool local = false;
    bool weak = false;
};

struct ObjectFile {
    std::filesystem::path path;
    std::vector<Node> nodes;      ///< A section's node has the section's index.
    std::vector<Symbol> symbols;  ///< The functions and variables that the file defines.
};

/// Throws std::runtime_error when the file is not an ELF object.
ObjectFile read_object(const std::filesystem::path& path);

/// The whole signature, or the symbol itself when it is not mangled.
std::string demangled(const std::string& symbol);
/// With its namespaces and classes, but no return type, template arguments or parameters.
std::string qualified_name(const std::string& symbol);
/// The last part of that.
std::string plain_name(const std::string& symbol);

}  // namespace clinic::toolchain
