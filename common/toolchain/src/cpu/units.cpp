// What nvcc's options and its leniency mean for each file of a build.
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

/// nvcc only warns about a pointer cast to `int`, and about `return;` in a function that has a result.
bool nvcc_tolerates(const Build& build) {
    const std::string said = build.problem ? build.problem->message : "";
    return support::contains(said, "loses precision") || support::contains(said, "loses information") ||
           support::contains(said, "return-statement with no value") ||
           support::contains(said, "should return a value");
}

Compiled compile_with(const support::Words& flags, const Compiler& compiler, BuildRequest request, const Unit& unit) {
    support::append(request.compile_flags, flags);
    Compiled compiled = compile_unit(compiler, request, unit);
    if (unit.language != Language::Cuda || !nvcc_tolerates(compiled.build)) return compiled;
    support::append(request.compile_flags,
                    support::split(compiler.is_clang ? "-fms-extensions -Wno-return-type" : "-fpermissive", ' '));
    return compile_unit(compiler, request, unit);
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

Compiled compile_as_nvcc_does(const Compiler& compiler, const BuildRequest& request, const Unit& unit) {
    const std::string standard = unit.language == Language::C ? "" : last_value_of(request, "-std=c++");
    if (standard == "20") return compile_with({"-std=gnu++20"}, compiler, request, unit);
    // Some of our headers need C++17, which accepts nearly all older programs.
    Compiled compiled = compile_with({}, compiler, request, unit);
    if (standard != "14" || compiled.build.outcome != report::Outcome::CompileError) return compiled;
    const Compiled older = compile_with({"-std=gnu++14"}, compiler, request, unit);
    return older.build.succeeded() ? older : compiled;
}

}  // namespace clinic::toolchain
