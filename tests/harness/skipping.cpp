// Catch2 2 cannot skip a case, so the program's exit status tells CTest that one could not run.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "clinic/harness/harness.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/supply.hpp"

namespace clinic::harness {
namespace {

bool has_skipped = false;

/// Catch2's own status is the number of failures, which could equal CTest's for a skip.
void translate_exit_status(int status, void* /*unused*/) {
    if (status == 0 && !has_skipped) return;
    std::fflush(nullptr);
    _exit(status == 0 ? CLINIC_SKIP_STATUS : EXIT_FAILURE);
}

[[maybe_unused]] const int kIsRegistered = on_exit(translate_exit_status, nullptr);

bool has_working_nvcc() {
    const auto nvcc = toolchain::find_nvcc();
    if (!nvcc) return false;
    const support::TemporaryFolder folder;
    support::write_file(folder.path() / "empty.cu", "");
    return support::run_process({.arguments = {nvcc->string(), "-E", "empty.cu", "-o", "empty.ii"},
                                 .directory = folder.path(),
                                 .timeout_seconds = 120})
        .succeeded();
}

}  // namespace

bool needs(bool is_there, std::string_view what) {
    if (!is_there) WARN("Skipped, since it needs " << what);
    has_skipped = has_skipped || !is_there;
    return is_there;
}

bool needs_program(std::string_view name) { return needs(support::find_program(name).has_value(), name); }

bool needs_nvcc() { return needs(has_working_nvcc(), "a working nvcc"); }

bool needs_blas() { return needs(toolchain::has_system_blas() || toolchain::supply_blas(), "a BLAS, or a network"); }

bool needs_cccl() { return needs(toolchain::supply_cccl(), "CCCL's headers, or a network"); }

}  // namespace clinic::harness
