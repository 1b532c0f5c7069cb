#include "clinic/runner/machine.hpp"

#include <map>

#include "clinic/harness/harness.hpp"

namespace clinic::runner {
namespace {

constexpr std::uint64_t kMiB = 1 << 20;

Share share_of_large_host(const std::string& memberships, const std::map<std::string, std::string>& limits) {
    const support::TemporaryFolder root;
    support::write_file(root.path() / "proc/self/cgroup", memberships);
    for (const auto& [name, text] : limits) support::write_file(root.path() / "sys/fs/cgroup" / name, text);
    return within_control_groups({64, 16384 * kMiB}, root.path());
}

TEST_CASE("a container's limits decide how many jobs run") {
    SECTION("version 1, where a container sees its own group at the top") {
        const Share share = share_of_large_host("4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n",
                                                {{"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                                 {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                                 {"memory/memory.limit_in_bytes", "805306368\n"}});
        CHECK(share.cores == 1);
        CHECK(share.memory_bytes == 768 * kMiB);
        CHECK(share.jobs(1024 * kMiB) == 1);
    }
    SECTION("version 2, where the tightest group on the way counts") {
        const Share share = share_of_large_host("0::/job/step\n", {{"job/cpu.max", "350000 100000\n"},
                                                                   {"job/memory.max", "2147483648\n"},
                                                                   {"job/step/cpu.max", "max 100000\n"},
                                                                   {"job/step/memory.max", "max\n"}});
        CHECK(share.jobs(100 * kMiB) == 4);
        CHECK(share.jobs(640 * kMiB) == 3);
    }
    SECTION("no limits") {
        const Share share =
            share_of_large_host("1:cpu:/\n", {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}});
        CHECK(share.jobs(100 * kMiB) == 64);
        CHECK(share.jobs(640 * kMiB) == 25);
    }
}

}  // namespace
}  // namespace clinic::runner
