#include "clinic/toolchain/supply.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <chrono>

#include "clinic/support/files.hpp"
#include "clinic/support/process.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

/// So that a class's builds on a machine with no network do not each wait for it.
constexpr std::chrono::minutes kPauseAfterFailure{5};

bool fetch(const std::string& library, std::string_view what) {
    const fs::path folder = supplied_folder() / library;
    const fs::path failure = folder.string() + ".log";
    std::error_code absent;
    const fs::file_time_type failed_at = fs::last_write_time(failure, absent);
    if (fs::exists(folder)) return true;
    if (!absent && fs::file_time_type::clock::now() - failed_at < kPauseAfterFailure) return false;
    fmt::print(stderr, "clinic: fetching {}, once.\n", what);
    const support::ProcessResult step = support::run_process(
        {.arguments = {"bash", installation().data / "supply/supply.sh", library, folder}, .timeout_seconds = 300});
    if (step.succeeded()) return true;
    support::write_file(failure, step.output + step.errors);
    fmt::print(stderr, "clinic: that failed. {} says why. Connect to a network, and delete that file to try again.\n",
               failure.string());
    return false;
}

}  // namespace

std::filesystem::path supplied_folder() { return cache_folder() / "libraries"; }

std::optional<std::filesystem::path> find_cccl() {
    if (fs::exists(supplied_folder() / "cccl")) return supplied_folder() / "cccl";
    const fs::path toolkits = find_toolkit().value_or("/usr/local/cuda") / "include/cccl";
    const std::string version = support::read_file(toolkits / "cuda/std/__cccl/version.h").value_or("");
    return support::contains(version, "#define CCCL_VERSION 3000") ? std::optional(toolkits) : std::nullopt;
}

bool supply_cccl() { return find_cccl() || fetch("cccl", "the headers of Thrust, CUB and libcu++"); }

bool has_system_blas() {
    for (const char* name : {"libblas.so.3", "libopenblas.so.0", "libflexiblas.so.3"}) {
        if (void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return dlclose(library) == 0;
    }
    return false;
}

std::optional<std::filesystem::path> supply_blas() {
    if (has_system_blas() || !fetch("blas", "a BLAS for cuBLAS to run on")) return std::nullopt;
    return supplied_folder() / "blas/libblas.so.3";
}

}  // namespace clinic::toolchain
