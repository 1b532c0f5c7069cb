// Names the code at an address of a program that nvcc built.
#pragma once

#include <elfutils/libdwfl.h>

#include <filesystem>
#include <memory>
#include <string>

#include "clinic/report/place.hpp"

namespace clinic::toolchain {

/// Gives empty answers when the file cannot be read.
class Executable {
public:
    explicit Executable(const std::filesystem::path& path) : session_(dwfl_begin(&kCallbacks), dwfl_end) {
        module_ = dwfl_report_offline(session_.get(), "", path.c_str(), -1);
        dwfl_report_end(session_.get(), nullptr, nullptr);
        dwfl_module_getelf(module_, &bias_);
    }

    report::Place place_of(std::uint64_t address) const {
        int line = 0;
        const char* path =
            dwfl_lineinfo(dwfl_module_getsrc(module_, bias_ + address), nullptr, &line, nullptr, nullptr, nullptr);
        return {path != nullptr ? path : "", line};
    }

    std::string symbol_at(std::uint64_t address) const {
        const char* symbol = dwfl_module_addrname(module_, bias_ + address);
        return symbol != nullptr ? symbol : "";
    }

private:
    // libdw's own search for separate debug files may ask a server.
    static constexpr Dwfl_Callbacks kCallbacks{.find_debuginfo = [](auto...) { return -1; },
                                               .section_address = dwfl_offline_section_address};

    std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
    Dwfl_Module* module_ = nullptr;
    Dwarf_Addr bias_ = 0;
};

}  // namespace clinic::toolchain
