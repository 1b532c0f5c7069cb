#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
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

support::Words fastest_linker() {
    for (const char* name : {"mold", "gold", "lld"}) {
        if (support::find_program(std::string("ld.") + name)) return {std::string("-fuse-ld=") + name};
    }
    return {};
}

void run_or_throw(const BuildRequest& request, const support::Words& command) {
    const support::ProcessResult step = run_step(request, command);
    if (!step.succeeded()) {
        throw std::runtime_error(
            fmt::format("{} failed on a file that uses __CUDA_ARCH__: {}", command.front(), step.errors));
    }
}

void edit_symbols(const BuildRequest& request, const ObjectFile& object, const std::string& options) {
    const std::string list = object.path.string() + ".options";
    support::write_file(list, options);
    run_or_throw(request, {"objcopy", "@" + list, object.path.string()});
}

}  // namespace

void join_sides(const Compiler& compiler, const BuildRequest& request, const ObjectFile& host, const ObjectFile& device,
                const std::filesystem::path& joined) {
    // A variable is one for both sides, and its own side's definition wins.
    std::string device_edits = "-R .group -R .init_array -R .init_array.* -R .fini_array\n";
    std::string host_edits;
    for (const Symbol& symbol : device.symbols) {
        const Node& node = device.nodes[symbol.node];
        if (node.is_code || symbol.local || support::starts_with_any(symbol.name, "_ZTV _ZTT _ZTC")) {
            device_edits += fmt::format("--redefine-sym {0}={0}.device -L {0}.device\n", symbol.name);
        } else if (!symbol.weak) {
            (node.space == Space::Host ? device_edits : host_edits) += "-W " + symbol.name + "\n";
        }
    }
    edit_symbols(request, device, device_edits);
    if (!host_edits.empty()) edit_symbols(request, host, host_edits);
    run_or_throw(request, {compiler.path, "-r", "-nostdlib", "-no-pie", host.path.string(), device.path.string(), "-o",
                           joined.string()});
}

Build link_program(const Compiler& compiler, const BuildRequest& request, const support::Words& inputs,
                   const std::filesystem::path& executable) {
    const std::filesystem::path& runtime = installation().runtime_library;
    if (!std::filesystem::exists(runtime)) {
        throw std::runtime_error(runtime.string() + " is missing. Build or install Kernel Clinic again.");
    }
    // The runtime comes first, so that its free and delete are the ones in use.
    support::Words command{compiler.path,
                           "-pie",
                           "-pthread",
                           "-o",
                           executable.string(),
                           "-Wl,--no-as-needed",
                           runtime.string(),
                           "-Xlinker",
                           "-rpath",
                           "-Xlinker",
                           runtime.parent_path().string(),
                           "-Wl,--allow-shlib-undefined"};
    support::append(command, prefixed("-Wl,--wrap=", wrapped_functions()));
    support::append(command, {"-Xlinker", "--version-script=" + installation().exports.string()});
    support::append(command, inputs);
    support::append(command, request.link_flags);
    if (std::count(request.compile_flags.begin(), request.compile_flags.end(), "-fopenmp") != 0)
        command.emplace_back("-fopenmp");
    for (const std::string& library : request.libraries) {
        if (!is_cuda_library(library)) command.push_back("-l" + library);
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
