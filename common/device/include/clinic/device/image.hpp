// The executable and the libraries that this process has loaded.
#pragma once

#include <string>
#include <string_view>

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

/// A program or a shared library, as it is loaded.
struct Module {
    std::string path;            ///< Its file.
    Address bias = 0;            ///< What was added to the file's addresses.
    Address begin = 0;           ///< Its first byte in memory.
    Address end = 0;             ///< One past its last.
    Address writable_begin = 0;  ///< Where its variables start.

    /// Whether the address lies in it.
    bool contains(Address address) const { return address - begin < end - begin; }
};

/// An entry of a module's symbol table.
struct Symbol {
    Address begin = 0;      ///< Its address in memory.
    std::size_t size = 0;   ///< In bytes.
    std::string_view name;  ///< As the linker spells it.
};

/// The user's program.
const Module& executable();
/// The module that holds the address, or null.
const Module* module_at(Address address);

/// A stretch of the program's code.
struct Section {
    Address begin = 0;  ///< Its first byte.
    Address end = 0;    ///< One past its last.

    /// Whether the address lies in it.
    bool contains(Address address) const { return address - begin < end - begin; }
};

/// The compiler sorts the program's functions into sections, and the program names them before `main`.
struct Sections {
    Section users_host;      ///< Host code from the user's own files.
    Section users_device;    ///< Device code from the user's own files.
    Section library_device;  ///< Device code from libraries' headers.
};

inline Sections sections;  ///< Those of the user's program.

/// Whether a return address lies in a function of the user's own source.
inline bool is_users_code(Address pc) {
    return sections.users_device.contains(pc - 1) || sections.users_host.contains(pc - 1);
}
/// Whether the address lies in a device function.
inline bool is_device_code(Address address) {
    return sections.users_device.contains(address) || sections.library_device.contains(address);
}

/// The symbol that covers the address, or null.
const Symbol* symbol_at(Address address);

}  // namespace clinic::device
