// The executable and the libraries that this process has loaded.
#pragma once

#include <string>
#include <string_view>

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

struct Module {
    std::string path;
    Address bias = 0;  ///< What was added to the file's addresses.
    Address begin = 0;
    Address end = 0;
    Address writable_begin = 0;

    bool contains(Address address) const { return address - begin < end - begin; }
};

struct Symbol {
    Address begin = 0;
    std::size_t size = 0;
    std::string_view name;
};

const Module& executable();
const Module* module_at(Address address);

/// A stretch of the program's code.
struct Section {
    Address begin = 0;
    Address end = 0;

    bool contains(Address address) const { return address - begin < end - begin; }
};

/// The compiler sorts the program's functions into sections, and the program names them before `main`.
struct Sections {
    Section users_host;
    Section users_device;
    Section library_device;
};

inline Sections sections;

/// Whether a return address lies in a function of the user's own source.
inline bool is_users_code(Address pc) {
    return sections.users_device.contains(pc - 1) || sections.users_host.contains(pc - 1);
}
inline bool is_device_code(Address address) {
    return sections.users_device.contains(address) || sections.library_device.contains(address);
}

const Symbol* symbol_at(Address address);

}  // namespace clinic::device
