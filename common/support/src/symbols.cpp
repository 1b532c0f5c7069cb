#include "clinic/support/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace clinic::support {
namespace {

std::string without_brackets(std::string_view text) {
    std::string outside;
    int depth = 0;
    for (const char character : text) {
        if (character == '<' || character == '(') ++depth;
        if (depth == 0) outside += character;
        if (character == '>' || character == ')') --depth;
    }
    return outside;
}

}  // namespace

std::string short_name(std::string_view mangled) {
    std::string symbol(mangled.substr(0, mangled.find('.')));
    if (!symbol.starts_with("_Z")) return symbol;
    const std::unique_ptr<char, decltype(&std::free)> demangled(
        __cxxabiv1::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    const std::string name = without_brackets(demangled ? demangled.get() : symbol);
    return name.substr(name.find_last_of(": ") + 1);
}

}  // namespace clinic::support
