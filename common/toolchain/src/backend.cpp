#include "clinic/toolchain/backend.hpp"

#include "cpu/objects.hpp"
#include "gpu/nvcc.hpp"

namespace clinic::toolchain {

std::unique_ptr<Backend> make_backend(std::string_view name) {
    if (name == "cpu") return make_cpu_backend();
    if (name == "gpu") return make_gpu_backend();
    return nullptr;
}

}  // namespace clinic::toolchain
