#include <stdexcept>

#include "clinic/toolchain/installation.hpp"
#include "cpu/objects.hpp"

namespace clinic::toolchain {
namespace {

class CpuBackend : public Backend {
public:
    std::string_view name() const override { return "cpu"; }

    std::optional<std::string> missing() const override { return missing_compiler(); }

    Build build(const BuildRequest& request) const override {
        return build_program(request, units_of(request), std::filesystem::absolute(request.output_folder / "program"));
    }

    std::vector<Watch> watches(const Build& /*build*/) const override { return {Watch{}}; }

    /// The checker is inside the program, and reports by itself.
    std::optional<std::string> collect(const Watch& /*watch*/, report::Observation& /*observation*/) const override {
        return std::nullopt;
    }
};

}  // namespace

Build build_program(const BuildRequest& request, const std::vector<Unit>& units,
                    const std::filesystem::path& executable) {
    if (units.empty()) throw std::runtime_error("there is no source file to build");
    support::Words inputs;
    std::vector<report::Finding> notes;
    for (const Unit& unit : units) {
        if (unit.language == Language::Object) {
            inputs.push_back(unit.source);
            continue;
        }
        const Compiled compiled = compile_as_nvcc_does(request, unit);
        if (!compiled.build.succeeded()) return compiled.build;
        notes.insert(notes.end(), compiled.build.findings.begin(), compiled.build.findings.end());
        support::append(inputs, compiled.objects);
        if (compiled.uses_openmp) inputs.emplace_back("-fopenmp");
    }
    Build build = link_program(request, inputs, executable);
    build.findings = std::move(notes);
    return build;
}

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace clinic::toolchain
