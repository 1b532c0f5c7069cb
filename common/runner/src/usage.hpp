// What a process and its descendants are taking from the machine.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>

namespace clinic::runner {

struct Usage {
    std::uint64_t resident_bytes = 0;
    bool wants_a_core = false;
    std::uint64_t files = 0;
    std::uint64_t file_bytes = 0;  ///< A file that was removed counts for as long as it is open.
};

/// Files are counted only in `scratch`, which may be empty.
Usage usage_of(pid_t process, const std::filesystem::path& scratch);

}  // namespace clinic::runner
