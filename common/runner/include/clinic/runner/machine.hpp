// How much of this machine is ours. A container may see every core of its host and be allowed half of one.
#pragma once

#include <cstdint>
#include <filesystem>

namespace clinic::runner {

/// The part of the machine that this process may use.
struct Share {
    unsigned cores = 1;              ///< At least one.
    std::uint64_t memory_bytes = 0;  ///< In all.

    /// How many jobs fit side by side, so that a hungry one cannot get another killed. At least one.
    unsigned jobs(std::uint64_t bytes_for_each) const;
};

/// What the machine and its control group allow.
Share machine_share();

/// Throws std::system_error when the temporary folder or the cache is full. A compiler then fails as it would on a
/// faulty program.
void require_room_on_disk();

/// Applies the limits of this process's control groups, of either version. `root` holds proc/ and sys/.
Share within_control_groups(Share share, const std::filesystem::path& root);

}  // namespace clinic::runner
