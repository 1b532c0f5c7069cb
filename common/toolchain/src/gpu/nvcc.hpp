// Builds with the real toolkit.
#pragma once

#include <filesystem>
#include <optional>

#include "clinic/support/words.hpp"
#include "clinic/toolchain/backend.hpp"

namespace clinic::toolchain {

std::unique_ptr<Backend> make_gpu_backend();

/// Whether a source has device code in other files or launches from the device, so that nvcc needs -rdc.
bool needs_device_linking(const BuildRequest& request);

/// Adds to `objects` what the link needs of each source, and gives the first error if there is one.
std::optional<report::Problem> compile_with_nvcc(const std::filesystem::path& nvcc, const BuildRequest& request,
                                                 const support::Words& flags, support::Words& objects);

}  // namespace clinic::toolchain
