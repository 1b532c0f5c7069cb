/// @file
/// The libraries that only some programs need: CCCL (Thrust, CUB and libcu++), and a BLAS for cuBLAS. One that the
/// machine lacks is fetched into the cache when a program first needs it.
#pragma once

#include <filesystem>
#include <optional>

namespace clinic::toolchain {

/// Where fetched libraries lie.
std::filesystem::path supplied_folder();

/// The folder of CCCL's headers: the fetched one, or a toolkit's that has the version which our own headers fit.
std::optional<std::filesystem::path> find_cccl();
/// Fetches it if it is not there. False if that fails.
bool supply_cccl();

/// Whether the system has a BLAS of its own.
bool has_system_blas();
/// The fetched BLAS, which this fetches if the system has none. Nothing if the system has one, or if that fails.
std::optional<std::filesystem::path> supply_blas();

}  // namespace clinic::toolchain
