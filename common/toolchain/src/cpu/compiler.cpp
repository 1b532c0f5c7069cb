#include "cpu/compiler.hpp"

#include <fmt/core.h>

#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/supply.hpp"

namespace clinic::toolchain {

std::optional<std::string> missing_compiler() {
    namespace fs = std::filesystem;
    const std::optional<fs::path> clang = find_clang();
    // clinic-compile holds Clang's code, and needs the headers that lie beside the program of that same version.
    const std::string headers = fmt::format("../lib/clang/{}/include", kClangVersion);
    if (clang && support::contains(fs::canonical(*clang).filename().string(), "clang") &&
        fs::exists(fs::canonical(*clang).parent_path() / headers))
        return std::nullopt;
    const bool is_chosen = std::getenv("CLINIC_CXX") != nullptr && *std::getenv("CLINIC_CXX") != '\0';
    return fmt::format(
        "{} {}",
        clang ? fmt::format("{} is not Clang {}, which the checker needs.", clang->string(), kClangVersion)
              : fmt::format("Clang {} was not found.", kClangVersion),
        is_chosen
            ? "Unset CLINIC_CXX, or set it to that version's clang++."
            : fmt::format("Install it (sudo apt install clang-{}), or set CLINIC_CXX to its clang++.", kClangVersion));
}

support::Words clang_command() {
    if (const std::optional<std::string> objection = missing_compiler()) throw std::runtime_error(*objection);
    const std::filesystem::path clang = find_clang().value_or("");
    support::Words command{std::filesystem::canonical(clang).string(), "--driver-mode=g++"};
    // As Clang does itself, for a link named like aarch64-linux-gnu-clang++.
    const std::string name = clang.filename().string();
    if (const std::size_t end = name.rfind("-clang"); end != std::string::npos)
        command.push_back("--target=" + name.substr(0, end));
    return command;
}

support::Words checking_options() {
    support::Words options{"-isystem", installation().cuda_headers.string(), "-isystem",
                           installation().header_aliases.string()};
    if (const auto cccl = find_cccl()) support::append(options, {"-idirafter", cccl->string()});
    // DWARF 4, since GNU ld names the wrong file in its messages when it reads Clang's DWARF 5.
    support::append(
        options,
        support::split("-c -O0 -gdwarf-4 -fdebug-compilation-dir=. -fPIE -fno-stack-protector -U_FORTIFY_SOURCE "
                       "-fno-strict-aliasing -fno-strict-return -fno-finite-loops -fno-delete-null-pointer-checks "
                       "-fno-builtin-printf -fbracket-depth=256 -ferror-limit=100 -Qunused-arguments",
                       ' '));
    // Otherwise a type is described only with its constructors, and a std::vector's buffer would have no name.
    support::append(options, {"-Xclang", "-debug-info-kind=limited"});
    // So that a verdict does not depend on the machine: on Arm `char` is unsigned, and the host fuses multiplications.
    support::append(options, {"-fsigned-char", "-Xarch_host", "-ffp-contract=off"});
    // What Clang refuses only by a warning's default, nvcc accepts.
    support::append(options, {"-Wno-everything", "-Werror=unicode-whitespace", "-Werror=dynamic-exception-spec",
                              "-Wno-deprecated-dynamic-exception-spec"});
    return options;
}

support::Words cuda_options(bool relaxed_constexpr) {
    support::Words options = support::split(
        "-x cuda -nocudainc -nocudalib --cuda-path=/nowhere --cuda-gpu-arch=sm_90 --cuda-feature=+ptx80 -fgpu-rdc "
        "--offload-new-driver -Xclang -target-sdk-version=12.8 -Xarch_device -fno-builtin-memcpy -Xarch_device "
        "-fno-math-errno "
        "-D__CUDACC__ -D__NVCC__ -D__CUDACC_VER_MAJOR__=13 -D__CUDACC_VER_MINOR__=0 -D__CUDACC_VER_BUILD__=0 "
        "-D__CUDACC_EXTENDED_LAMBDA__",
        ' ');
    // Of these extensions nvcc has one: it only warns when a pointer is cast to `int`.
    support::append(options, {"-fms-extensions", "-Werror=microsoft", "-Wno-microsoft-cast", "-Wno-microsoft-goto"});
    if (!relaxed_constexpr) support::append(options, {"-Xclang", "-fno-cuda-host-device-constexpr"});
    return options;
}

}  // namespace clinic::toolchain
