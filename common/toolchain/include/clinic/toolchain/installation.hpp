// Where Kernel Clinic's own files are, and the compilers that it uses.
#pragma once

#include <filesystem>
#include <optional>

namespace clinic::toolchain {

/// A build tree and an installed copy have the same layout. All paths are absolute, with links resolved.
struct Installation {
    std::filesystem::path prefix;           ///< Holds bin/, lib/ and share/.
    std::filesystem::path data;             ///< share/kernel-clinic
    std::filesystem::path cuda_headers;     ///< share/kernel-clinic/include
    std::filesystem::path header_aliases;   ///< share/kernel-clinic/include-aliases
    std::filesystem::path gpu_sources;      ///< share/kernel-clinic/gpu
    std::filesystem::path runtime_library;  ///< lib/libclinic_runtime.so
    std::filesystem::path compiler;         ///< lib/clinic-compile
};

/// CLINIC_PREFIX, or the nearest such layout above the running executable. Throws std::runtime_error with none.
const Installation& installation();

/// CLINIC_CACHE, else kernel-clinic in XDG_CACHE_HOME or ~/.cache, else a private folder in the temporary one.
/// It exists and is writable, and anything in it may be deleted.
std::filesystem::path cache_folder();

/// The one major version of Clang that builds users' code, so that a student and a grader get the same verdict.
inline constexpr int kClangVersion = 22;

/// CLINIC_CXX, else the Clang that this was installed or built with, else one of that version in PATH.
std::optional<std::filesystem::path> find_clang();

/// CLINIC_NVCC, else nvcc in PATH or in the toolkit's usual folders. CLINIC_NVCC=none hides it.
std::optional<std::filesystem::path> find_nvcc();

/// The folder that holds the real bin/nvcc, which is elsewhere when the nvcc that we found is a link or a script.
std::optional<std::filesystem::path> find_toolkit();
/// The library of NVIDIA's driver, where the system's loader finds it.
std::optional<std::filesystem::path> find_driver();

}  // namespace clinic::toolchain
