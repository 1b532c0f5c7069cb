#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/supply.hpp"
#include "cpu/objects.hpp"
#include "cpu/unsupported.hpp"
#include "diagnostics.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

/// The runtime stands in for those that we support, and a program that needs another does not get this far.
bool is_cuda_library(std::string_view name) {
    return support::is_listed(name, "cuda cudadevrt culibos nvToolsExt nvrtc nvidia-ml") ||
           support::starts_with_any(name, "cudart cublas curand cufft cusparse cusolver nvtx");
}

bool calls_cublas(const BuildRequest& request, const support::Words& inputs) {
    return std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
        const std::string object = support::read_file(request.directory / input).value_or("");
        return support::contains(object, "cublasCreate") || support::contains(object, "cublasLtMatmul");
    });
}

support::Words fastest_linker() {
    for (const char* name : {"mold", "gold", "lld"}) {
        if (support::find_program(std::string("ld.") + name)) return {std::string("-fuse-ld=") + name};
    }
    return {};
}

}  // namespace

void join_objects(const BuildRequest& request, const support::Words& objects, const std::filesystem::path& joined) {
    support::Words command = clang_command();
    support::append(command, objects.empty() ? support::Words{"-c", "-x", "c", "/dev/null"}
                                             : support::Words{"-r", "-nostdlib", "-no-pie"});
    support::append(command, objects);
    support::append(command, {"-o", joined.string()});
    const support::ProcessResult step = run_step(request, command);
    if (!step.succeeded()) throw std::runtime_error(fmt::format("cannot make {}: {}", joined.string(), step.errors));
}

Build link_program(const BuildRequest& request, const support::Words& inputs, const std::filesystem::path& executable) {
    const std::filesystem::path& runtime = installation().runtime_library;
    if (!std::filesystem::exists(runtime)) {
        throw std::runtime_error(runtime.string() + " is missing. Build or install Kernel Clinic again.");
    }
    // The runtime comes first, so that its free and delete are the ones in use.
    support::Words command = clang_command();
    support::append(command,
                    {"-pie", "-pthread", "-o", executable.string(), "-Wl,--no-as-needed", runtime.string(), "-Xlinker",
                     "-rpath", "-Xlinker", runtime.parent_path().string(), "-Wl,--allow-shlib-undefined"});
    support::append(command, inputs);
    support::append(command, request.link_flags);
    if (std::count(request.compile_flags.begin(), request.compile_flags.end(), "-fopenmp") != 0)
        command.emplace_back("-fopenmp");
    // Clang's OpenMP library lies beside it, where the system does not look.
    if (std::count(command.begin(), command.end(), "-fopenmp") != 0) command.emplace_back("-frtlib-add-rpath");
    for (const std::string& library : request.libraries) {
        if (!is_cuda_library(library)) command.push_back("-l" + library);
    }
    if (const auto blas = calls_cublas(request, inputs) ? supply_blas() : std::nullopt) {
        // The older kind of search path also serves the libraries that the BLAS needs.
        support::append(command, {blas->string(), "-Wl,--disable-new-dtags", "-Xlinker", "-rpath", "-Xlinker",
                                  blas->parent_path().string()});
    }
    command.push_back(installation().prefix / "lib/libclinic_hooks.a");
    support::Words quickly = command;
    support::append(quickly, fastest_linker());
    if (run_step(request, quickly).succeeded()) return {.executable = executable};

    // The compiler may not know that linker, and the default one's messages are those that we read.
    const support::ProcessResult step = run_step(request, command);
    if (step.succeeded()) return {.executable = executable};
    std::string undefined;
    const report::Problem problem = first_link_error(step, request, undefined);
    return judge_link_error(problem, undefined);
}

}  // namespace clinic::toolchain
