#include "clinic/device/occupancy.hpp"

#include "limits.hpp"

namespace clinic::device {

Occupancy occupancy_of(const Launch& launch) {
    const unsigned blocks =
        resident_blocks(launch.threads_per_block(), launch.shared_bytes + launch.kernel->facts.static_shared_bytes);
    const auto threads = static_cast<double>(blocks * round_up(launch.threads_per_block(), kWarpSize));
    return {blocks, 100 * threads / kThreadsPerMultiprocessor};
}

}  // namespace clinic::device
