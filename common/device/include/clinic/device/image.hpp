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
    Address code_begin = 0;
    Address code_end = 0;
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
bool is_runtime_code(Address pc);

const Symbol* symbol_at(Address address);
/// A source that mentions __CUDA_ARCH__ is compiled twice. Gives the device's version of a function or variable.
Address device_version(Address address);
/// `outer::scale<float>(float*)` is `scale`.
std::string short_name(std::string_view mangled);

}  // namespace clinic::device
