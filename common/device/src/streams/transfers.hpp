#pragma once

#include "clinic/device/transfer.hpp"
#include "clinic/device/work.hpp"

namespace clinic::device {

enum class Blocking { No, Yes };

/// `pointer` as one end of a copy. The host's address of a __device__ variable counts as host memory.
Side side_at(const void* pointer, std::size_t pitch = 0, std::size_t slice_pitch = 0);
Side side_in(Allocation& allocation, std::size_t offset);

/// Refuses a copy or memset that a GPU would refuse. Otherwise it gives the action that carries it out.
Action prepare_transfer(Transfer transfer);
/// Queues it, and waits if a GPU would.
void request_transfer(Transfer transfer, cudaStream_t stream, Blocking blocking);

}  // namespace clinic::device
