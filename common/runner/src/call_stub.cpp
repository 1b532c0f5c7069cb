#include <fmt/core.h>

#include <cctype>
#include <set>

#include "clinic/runner/test_job.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::runner {
namespace {

/// The stub follows the learner's code, whose macros (`T`, `count`, `index`) would rewrite it. Nothing needs them now.
std::string undefine_names_in(std::string_view code) {
    std::set<std::string_view> names;
    for (std::size_t at = 0; at < code.size();) {
        std::size_t end = at;
        while (end < code.size() && (std::isalnum(static_cast<unsigned char>(code[end])) != 0 || code[end] == '_'))
            ++end;
        if (std::isalpha(static_cast<unsigned char>(code[at])) != 0) names.insert(code.substr(at, end - at));
        if (code.substr(at, 2) == "//") end = code.find('\n', at);
        at = std::max(end, at + 1);
    }
    std::string directives;
    for (const std::string_view name : names) directives += fmt::format("#undef {}\n", name);
    return directives;
}

}  // namespace

void add_call_stub(toolchain::BuildRequest& request, const std::vector<std::string>& functions) {
    const toolchain::Installation& installation = toolchain::installation();
    const auto stub = support::read_file(installation.data / "call_stub.h");
    if (!stub) throw std::runtime_error("call_stub.h is missing. Build or install Kernel Clinic again.");

    std::string dispatch = "extern \"C\" bool clinic_stub_dispatch(const char* clinic_name) {\n";
    for (const std::string& function : functions) {
        if (function == "main") continue;
        dispatch += fmt::format(
            "    if (__builtin_strcmp(clinic_name, \"{0}\") == 0) return clinic_stub::call(&::{0});\n", function);
    }
    request.appended_text = undefine_names_in(*stub) + *stub + dispatch + "    return false;\n}\n";
    request.link_flags.push_back("-Wl,--wrap=main");
    request.link_flags.push_back(installation.prefix / "lib/libclinic_stub.a");
}

}  // namespace clinic::runner
