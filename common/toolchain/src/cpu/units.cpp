// What nvcc's options mean for each file of a build.
#include <algorithm>

#include "cpu/objects.hpp"

namespace clinic::toolchain {
namespace {

/// What follows `option` in each of the request's options that start with it.
support::Words values_of(const BuildRequest& request, std::string_view option) {
    support::Words values;
    for (const std::string& given : request.nvcc_options) {
        if (given.starts_with(option)) values.push_back(given.substr(option.size()));
    }
    return values;
}

std::string last_value_of(const BuildRequest& request, std::string_view option) {
    const support::Words values = values_of(request, option);
    return values.empty() ? "" : values.back();
}

Language language_in(const BuildRequest& request, const std::string& source) {
    const std::string forced = last_value_of(request, "-x=");
    if (forced.empty() || language_of(source) == Language::Object) return language_of(source);
    return forced == "cu" ? Language::Cuda : forced == "c" ? Language::C : Language::Cpp;
}

}  // namespace

std::vector<Unit> units_of(const BuildRequest& request) {
    const auto is_cuda = [&](const std::string& source) { return language_in(request, source) == Language::Cuda; };
    const bool shares = std::count_if(request.sources.begin(), request.sources.end(), is_cuda) > 1 ||
                        last_value_of(request, "-rdc=") == "true";
    std::vector<Unit> units;
    for (const std::string& source : request.sources) {
        units.push_back({.source = source,
                         .language = language_in(request, source),
                         .stem = "unit" + std::to_string(units.size()),
                         .appended_text = units.empty() ? request.appended_text : "",
                         .included_first = values_of(request, "-include="),
                         .relaxed_constexpr = !values_of(request, "--expt-relaxed-constexpr").empty(),
                         .shares_device_code = shares});
    }
    return units;
}

Compiled compile_as_nvcc_does(const BuildRequest& request, const Unit& unit) {
    const std::string asked = last_value_of(request, "-std=c++");
    // Thrust needs C++17, which accepts nearly all older programs.
    const std::string standard = asked == "20" ? asked : "17";
    Compiled compiled = compile_unit(request, unit, standard);
    if (compiled.build.outcome != report::Outcome::CompileError) return compiled;
    if (compiled.build.problem && compiled.build.problem->place.file == kAppendedFile) {
        // A brace that the user left open is noticed only in the text after theirs.
        Unit alone = unit;
        alone.appended_text.clear();
        if (Compiled own = compile_unit(request, alone, standard); !own.build.succeeded()) return own;
    }
    if (asked != "14") return compiled;
    const Compiled older = compile_unit(request, unit, asked);
    return older.build.succeeded() ? older : compiled;
}

}  // namespace clinic::toolchain
