#include "clinic/toolchain/backend.hpp"
#include "clinic/toolchain/installation.hpp"
#include "gpu/nvcc.hpp"
#include "invalid_cuda.hpp"

namespace clinic::toolchain {

std::optional<report::Finding> check_with_nvcc(const BuildRequest& request) {
    const std::optional<std::filesystem::path> nvcc = find_nvcc();
    if (!nvcc) return std::nullopt;
    Words objects;
    // The card that the CPU back end presents. nvcc's default is older, and lacks some of its functions.
    const std::optional<report::Problem> problem = compile_with_nvcc(*nvcc, request, {"-arch=sm_90"}, objects);
    // An error without a line is the toolkit's trouble, such as a g++ that is too new for it.
    if (!problem || problem->place.line == 0) return std::nullopt;
    return invalid_cuda(problem->place, "nvcc refuses this: " + problem->message, "");
}

}  // namespace clinic::toolchain
