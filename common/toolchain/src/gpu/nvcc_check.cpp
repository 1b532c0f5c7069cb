#include <stdexcept>

#include "clinic/toolchain/backend.hpp"
#include "clinic/toolchain/installation.hpp"
#include "gpu/nvcc.hpp"

namespace clinic::toolchain {

NvccOpinion check_with_nvcc(const BuildRequest& request) try {
    const std::optional<std::filesystem::path> nvcc = find_nvcc();
    if (!nvcc) return {};
    support::Words objects;
    // The card that the CPU back end presents. nvcc's default is older, and lacks some of its functions.
    const std::optional<report::Problem> problem = compile_with_nvcc(*nvcc, request, {"-arch=sm_90"}, objects);
    if (!problem) return {};
    if (problem->place.line == 0) return {.trouble = problem->message};
    return {.objection = report::invalid_cuda(problem->place, "nvcc refuses this: " + problem->message, "")};
} catch (const std::runtime_error& error) {
    return {.trouble = error.what()};
}

}  // namespace clinic::toolchain
