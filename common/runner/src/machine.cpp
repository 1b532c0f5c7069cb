#include "clinic/runner/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "clinic/support/words.hpp"

#include "clinic/toolchain/installation.hpp"

namespace clinic::runner {
namespace {

namespace fs = std::filesystem;

/// With no limit, a file is missing, or holds `max`, -1 or a huge number.
void apply_limits_of(const fs::path& group, Share& share) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) share.cores = std::min<std::int64_t>(share.cores, (quota + period - 1) / period);
    for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
        if (std::uint64_t bytes = 0; std::ifstream(group / name) >> bytes)
            share.memory_bytes = std::min(share.memory_bytes, bytes);
    }
}

}  // namespace

unsigned Share::jobs(std::uint64_t bytes_for_each) const {
    return std::clamp<std::uint64_t>(memory_bytes / bytes_for_each, 1, cores);
}

Share within_control_groups(Share share, const fs::path& root) {
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);) {
        // Such as 4:memory:/a/b. In version 2 the middle is empty. Each group on the way has its own limits.
        fs::path group = root / "sys/fs/cgroup" / support::between(line, ":", ":");
        apply_limits_of(group, share);
        for (const std::string& name : support::split(line.substr(line.rfind(':') + 1), '/'))
            apply_limits_of(group /= name, share);
    }
    return share;
}

Share machine_share() {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
    return within_control_groups({static_cast<unsigned>(cores), memory}, "/");
}

void require_room_on_disk() {
    constexpr std::uintmax_t kLeastBytes = std::uintmax_t{16} << 20;
    for (const std::filesystem::path& folder : {std::filesystem::temp_directory_path(), toolchain::cache_folder()}) {
        std::error_code ignored;
        const std::filesystem::space_info space = std::filesystem::space(folder, ignored);
        if (space.capacity == 0 || space.available >= kLeastBytes) continue;
        throw std::system_error(ENOSPC, std::generic_category(),
                                "cannot go on, for lack of room in " + folder.string());
    }
}

}  // namespace clinic::runner
