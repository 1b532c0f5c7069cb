#include "cpu/compiler.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/support/process.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::toolchain {
namespace {

constexpr int kOldestGcc = 11;
constexpr int kOldestClang = 14;

std::optional<Compiler> identify_compiler() {
    const std::optional<std::filesystem::path> path = find_host_compiler();
    if (!path) return std::nullopt;
    const std::filesystem::path real = std::filesystem::canonical(*path);
    Compiler compiler{
        .path = path->string(),
        .identity = fmt::format("{} {} {} {}", path->string(), real.string(), std::filesystem::file_size(real),
                                std::filesystem::last_write_time(real).time_since_epoch().count())};
    const std::filesystem::path record = cache_folder() / "compilers" / support::fingerprint(compiler.identity);
    std::string macros = support::read_file(record).value_or("");
    if (!support::contains(macros, "__GNUC__")) {
        macros = support::run_process(
                     {.arguments = {compiler.path, "-dM", "-E", "-x", "c++", "/dev/null"}, .timeout_seconds = 60})
                     .output;
        support::write_file(record, macros);
    }
    compiler.is_clang = support::contains(macros, "#define __clang_major__ ");
    compiler.version = support::leading_number(
        support::between(macros, compiler.is_clang ? "#define __clang_major__ " : "#define __GNUC__ ", "\n"));
    return compiler;
}

std::optional<std::string> objection_to(const std::optional<Compiler>& compiler) {
    const std::string remedy =
        fmt::format("Install g++ {} or clang++ {} or newer (sudo apt install g++), or set CLINIC_CXX to one.",
                    kOldestGcc, kOldestClang);
    if (!compiler) return "No C++ compiler was found. " + remedy;
    if (compiler->version >= (compiler->is_clang ? kOldestClang : kOldestGcc)) return std::nullopt;
    return fmt::format("{} is too old, or is not a C++ compiler. {}", compiler->path, remedy);
}

support::Words gcc_flags(int version) {
    support::Words flags = support::split(
        "-fsanitize=thread,bounds-strict,alignment -fsanitize-recover=bounds-strict,alignment "
        "--param=tsan-distinguish-volatile=1 --param=tsan-instrument-func-entry-exit=0 "
        "-U__SANITIZE_THREAD__ -fno-gnu-unique -ftrack-macro-expansion=0 -fno-diagnostics-show-caret "
        "-fmax-errors=1 -w",
        ' ');
    if (version >= 12) flags.emplace_back("-ftrivial-auto-var-init=pattern");
    // nvcc only warns about a function that ends without returning its value.
    if (version >= 13) flags.emplace_back("-fno-unreachable-traps");
    return flags;
}

support::Words clang_flags() {
    // The warnings that are turned off or up are those on which clang and nvcc disagree.
    return support::split(
        "-fsanitize=thread,array-bounds,alignment -fsanitize-recover=array-bounds,alignment "
        "-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-read-before-write "
        "-fno-sanitize-thread-func-entry-exit -ftrivial-auto-var-init=pattern -fno-addrsig -gdwarf-aranges "
        "-fstandalone-debug -fno-strict-return -fno-caret-diagnostics -ferror-limit=1 -fbracket-depth=512 "
        "-Qunused-arguments -Wno-c++11-narrowing -Wno-register -Wno-reserved-user-defined-literal -Wno-non-pod-varargs "
        "-Werror=unicode-whitespace",
        ' ');
}

}  // namespace

std::optional<std::string> missing_compiler() { return objection_to(identify_compiler()); }

Compiler find_compiler() {
    const std::optional<Compiler> compiler = identify_compiler();
    const std::optional<std::string> objection = objection_to(compiler);
    if (objection || !compiler) throw std::runtime_error(objection.value_or(""));
    return *compiler;
}

support::Words wrapped_functions() {
    const std::filesystem::path list = installation().data / "wrapped_functions.txt";
    const std::optional<std::string> names = support::read_file(list);
    if (!names) throw std::runtime_error(list.string() + " is missing. Build or install Kernel Clinic again.");
    return support::split(*names, '\n');
}

support::Words checking_command(const Compiler& compiler, std::string_view language) {
    // Optimisers delete the very loads and barriers that are at fault.
    support::Words command{compiler.path, "-isystem", installation().cuda_headers.string()};
    support::append(command,
                    support::split("-O0 -g -fno-omit-frame-pointer -ffunction-sections -fdata-sections -fPIE -pipe "
                                   "-fno-stack-protector -U_FORTIFY_SOURCE -fdiagnostics-color=never",
                                   ' '));
    // A variable named `open` or `close` must not take the place of the function that the runtime calls.
    command.emplace_back("-fvisibility=hidden");
    // Without it `char` is unsigned on Arm, and a verdict would depend on the machine.
    command.emplace_back("-fsigned-char");
    if (language == "c++") command.emplace_back("-std=gnu++17");
    support::append(command, compiler.is_clang ? clang_flags() : gcc_flags(compiler.version));
    if (compiler.is_clang && compiler.version >= 16) command.emplace_back("-fstrict-flex-arrays=1");
    for (const std::string& name : wrapped_functions()) {
        // strlen and strcmp of literals are constants to g++, and programs rely on that.
        if (!support::starts_with_any(name, "_ str") && !name.ends_with("alloc"))
            command.push_back("-fno-builtin-" + name);
    }
    return command;
}

support::Words cuda_macros() {
    support::Words macros = support::split(
        "-D__CUDACC__ -D__NVCC__ -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 "
        "-D__CUDACC_VER_BUILD__=0 -D__CUDA_ARCH_LIST__=900 -D__CUDACC_EXTENDED_LAMBDA__ "
        "-D__forceinline__=inline -D__inline_hint__= -D__maxnreg__(n)= "
        "-D__align__(n)=__attribute__((aligned(n))) -D__builtin_align__(n)=__align__(n)",
        ' ');
    // Every compiler's error for this names it, and so lets us say that it is unsupported.
    macros.emplace_back("-D__cluster_dims__(...)=__attribute__((aligned(__cluster_dims__)))");
    // Programs test for these with #ifdef, and the translator needs them as they are.
    for (const std::string& keyword :
         support::split("__global__ __device__ __host__ __shared__ __constant__ __managed__ "
                        "__launch_bounds__ __grid_constant__ __noinline__",
                        ' ')) {
        macros.push_back(fmt::format("-D{0}={0}", keyword));
    }
    return macros;
}

}  // namespace clinic::toolchain
