#include "threads/builtins.hpp"

namespace clinic::device {

constinit thread_local uint3 thread_index{};
constinit thread_local uint3 block_index{};
constinit thread_local dim3 block_shape;
constinit thread_local dim3 grid_shape;
constinit thread_local bool runs_kernel_body = false;

}  // namespace clinic::device

extern "C" const int warpSize = 32;
