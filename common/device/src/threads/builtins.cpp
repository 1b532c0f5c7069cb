#include "threads/builtins.hpp"

#include "clinic/device/threads.hpp"

namespace clinic::device {

constinit thread_local Thread* running_thread = nullptr;
constinit thread_local std::uint64_t visible_changes = 0;
constinit thread_local uint3 thread_index{};
constinit thread_local uint3 block_index{};
constinit thread_local dim3 block_shape;
constinit thread_local dim3 grid_shape;
constinit thread_local LabelSlots label_slots{};

}  // namespace clinic::device
