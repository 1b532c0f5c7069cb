// Our lanes run one after another, so a warp's requests are rebuilt: the n-th time that each lane reaches a site
// since the warp last met belongs to one request.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_set>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "clinic/device/occupancy.hpp"
#include "counting/divergence.hpp"
#include "counting/request_cost.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

using report::Counters;

/// Keeps a long loop from filling the memory. Its later requests are taken to cost what its earlier ones did.
constexpr std::size_t kMostOpenRequests = std::size_t{1} << 17;
constexpr std::size_t kSmallestSample = 64;

struct Instruction {
    std::uint16_t site = 0;
    bool shared = false;
    bool store = false;
    std::uint8_t size = 0;

    bool operator<(const Instruction& other) const {
        return std::tie(site, shared, store, size) < std::tie(other.site, other.shared, other.store, other.size);
    }
};

struct Requests {
    std::array<std::size_t, device::kWarpSize> made_by_lane{};
    std::vector<Request> list;
    bool is_sample = false;
};

struct WarpTally {
    std::map<Instruction, Requests> open;
    unsigned working_lanes = 0;
    unsigned storing_lanes = 0;
    unsigned printing_lanes = 0;
};

struct LaunchTally {
    std::size_t launch_index = 0;
    report::KernelWork work;
    std::uint64_t printing_threads = 0;
    std::map<std::uint16_t, Counters> sites;
    std::unordered_set<Address> atomic_targets;
    std::map<bool, std::pair<unsigned, report::WarpPicture>> costliest_by_space;
};

void add(Counters& total, const Counters& part) {
    for (const auto member :
         {&Counters::global_loads, &Counters::global_stores, &Counters::global_atomics, &Counters::shared_loads,
          &Counters::shared_stores, &Counters::shared_atomics, &Counters::global_load_sectors,
          &Counters::global_store_sectors, &Counters::shared_load_conflicts, &Counters::shared_store_conflicts,
          &Counters::atomic_contention, &Counters::divergent_branches, &Counters::global_load_bytes,
          &Counters::global_store_bytes, &Counters::async_copy_bytes, &Counters::overlapped_loads,
          &Counters::barrier_arrivals}) {
        total.*member += part.*member;
    }
}

report::WarpPicture request_picture(const device::Block& block, unsigned warp, const Instruction& instruction,
                                    const Request& request) {
    report::WarpPicture picture{
        instruction.shared, instruction.store, site_place(instruction.site),
        "the warp that starts with " + thread_name(block.threads[std::size_t{warp} * device::kWarpSize]),
        instruction.size};
    for (const Address address : request.addresses) {
        picture.offsets.push_back(address != 0 ? static_cast<std::int64_t>(address - request.buffer) : -1);
    }
    return picture;
}

class KernelCounters : public Check {
public:
    explicit KernelCounters(const Context& context) : Check(context) {
        listen(context.events.accessed, &KernelCounters::count_access);
        listen(context.events.kernel_finished, &KernelCounters::finish_launch_tally);
        listen(context.events.block_finished, &KernelCounters::finish_block_tally);
        request_every_access(1);
        device::Events& events = context.events;
        events.kernel_started.connect([this](const device::Launch&) {
            launch_tallies_.push_back({works_.size()});
            works_.emplace_back();
        });
        events.block_started.connect([this](device::Block& block) {
            if (warp_tallies_by_block_.size() <= block.slot) warp_tallies_by_block_.resize(block.slot + 1);
            warp_tallies_by_block_[block.slot].assign(block.warps.size(), {});
            divergence_.start_block(block);
            // An earlier block may have left some behind.
            if (block.slot == 0) copies_under_way_ = 0;
        });
        events.barrier_passed.connect([this](device::Block& block) {
            ++launch_tallies_.back().work.barriers;
            close_block_requests(block);
            divergence_.forget_branches(block);
        });
        events.flowed.connect([this](const device::FlowStep& step) {
            if (divergence_.follow(*device::running_thread, step))
                ++launch_tallies_.back().sites[site_number(step.pc)].divergent_branches;
        });
        events.float_operations_done.connect(
            [this](std::uint64_t count) { launch_tallies_.back().work.float_operations += count; });
        events.warp_synchronised.connect(
            [this](device::Block& block, unsigned warp, unsigned members, unsigned /*named*/) {
                ++launch_tallies_.back().work.warp_operations;
                if (members == block.warps[warp].live) close_requests(block, warp);
            });
        events.copy_started.connect([this](const device::AsyncCopy&) { ++copies_under_way_; });
        events.copy_landed.connect([this](const device::AsyncCopy&) { --copies_under_way_; });
        events.phase_arrived.connect(
            [this](Address) { ++launch_tallies_.back().sites[site_number(0)].barrier_arrivals; });
        events.texture_fetched.connect([this] { ++launch_tallies_.back().work.texture_fetches; });
        events.printed.connect([this](std::string_view, std::span<const device::Conversion>) {
            const device::Thread& thread = *device::running_thread;
            ++launch_tallies_.back().work.printf_calls;
            warp_tallies_by_block_[thread.block->slot][thread.warp()].printing_lanes |= 1U << thread.lane();
        });
    }

private:
    void close_requests(const device::Block& block, unsigned warp) {
        LaunchTally& tally = launch_tallies_.back();
        for (const auto& [instruction, requests] : std::exchange(warp_tallies_by_block_[block.slot][warp].open, {})) {
            Counters& counters = tally.sites[instruction.site];
            std::uint64_t& total =
                instruction.shared
                    ? (instruction.store ? counters.shared_store_conflicts : counters.shared_load_conflicts)
                    : (instruction.store ? counters.global_store_sectors : counters.global_load_sectors);
            std::uint64_t listed = 0;
            for (const Request& request : requests.list) {
                const unsigned cost = instruction.shared ? conflicts_of(request, instruction.size)
                                                         : sectors_of(request, instruction.size);
                listed += cost;
                const auto [costliest, is_first] = tally.costliest_by_space.try_emplace(instruction.shared);
                if (is_first || cost > costliest->second.first)
                    costliest->second = {cost, request_picture(block, warp, instruction, request)};
            }
            total += listed * std::ranges::max(requests.made_by_lane) / requests.list.size();
            open_requests_ -= requests.list.size();
        }
    }

    bool has_room_for_request(const device::Block& block) {
        for (unsigned warp = 0; warp < block.warps.size() && open_requests_ >= kMostOpenRequests; ++warp) {
            if (block.warps[warp].live == 0) close_requests(block, warp);
        }
        return open_requests_ < kMostOpenRequests;
    }

    void close_block_requests(const device::Block& block) {
        for (unsigned warp = 0; warp < block.warps.size(); ++warp) close_requests(block, warp);
    }

    void finish_block_tally(device::Block& block) {
        close_block_requests(block);
        report::KernelWork& work = launch_tallies_.back().work;
        for (const WarpTally& warp : warp_tallies_by_block_[block.slot]) {
            work.working_threads += std::popcount(warp.working_lanes);
            work.storing_threads += std::popcount(warp.storing_lanes);
            launch_tallies_.back().printing_threads += std::popcount(warp.printing_lanes);
        }
    }

    void finish_launch_tally(const device::Launch& launch) {
        LaunchTally& tally = launch_tallies_.back();
        const device::Occupancy occupancy = device::occupancy_of(launch);
        tally.work.resident_blocks = occupancy.blocks;
        tally.work.occupancy = occupancy.percent;
        std::map<std::pair<std::string, int>, Counters> lines;
        for (const auto& [site, counters] : tally.sites) {
            const Place place = site_place(site);
            add(lines[{place.file, place.line}], counters);
            add(tally.work.counters, counters);
        }
        for (const auto& [place, counters] : lines) tally.work.lines.push_back({{place.first, place.second}, counters});
        for (const auto& entry : tally.costliest_by_space) tally.work.costliest_requests.push_back(entry.second.second);
        if (tally.work.working_threads == 0) tally.work.working_threads = tally.printing_threads;
        works_[tally.launch_index] = std::move(tally.work);
        launch_tallies_.pop_back();
    }

    void count_access(Allocation& allocation, const Access& access) {
        if (device::running_thread == nullptr || allocation.space == device::Space::Local ||
            allocation.space == device::Space::Constant)
            return;
        const device::Thread& thread = *device::running_thread;
        WarpTally& warp = warp_tallies_by_block_[thread.block->slot][thread.warp()];
        const bool shared = allocation.space == device::Space::Shared;
        const bool store =
            access.kind == AccessKind::Write || (access.is_volatile && access.kind == AccessKind::Atomic);
        warp.working_lanes |= 1U << thread.lane();
        if (!shared && access.changes()) warp.storing_lanes |= 1U << thread.lane();
        // A texture fetch has no instruction of the user's, and goes through another unit.
        if (access.pc == 0 || access.timing == Access::Timing::CopyEnds) return;

        LaunchTally& tally = launch_tallies_.back();
        const std::uint16_t site = site_number(access.pc);
        Counters& counters = tally.sites[site];
        if (access.changes() && !store) {
            ++(shared ? counters.shared_atomics : counters.global_atomics);
            if (!shared && !tally.atomic_targets.insert(access.address).second) ++counters.atomic_contention;
            return;
        }
        ++(shared ? (store ? counters.shared_stores : counters.shared_loads)
                  : (store ? counters.global_stores : counters.global_loads));
        if (!shared) (store ? counters.global_store_bytes : counters.global_load_bytes) += access.size;
        if (shared && store && access.timing == Access::Timing::CopyStarts) counters.async_copy_bytes += access.size;
        if (shared && !store && copies_under_way_ > 0) ++counters.overlapped_loads;
        // A structure that is not aligned like a vector type moves a word at a time.
        const bool is_one_instruction = std::has_single_bit(access.size) && access.size <= 16 &&
                                        !(access.is_copy && access.site->alignment < access.size);
        const std::size_t piece =
            is_one_instruction ? access.size : std::size_t{1} << std::countr_zero(access.size | 4);
        Requests& requests = warp.open[{site, shared, store, static_cast<std::uint8_t>(piece)}];
        for (Address address = access.address; address < access.address + access.size; address += piece) {
            const std::size_t index = requests.made_by_lane[thread.lane()]++;
            if (index == requests.list.size() && !requests.is_sample) {
                requests.is_sample = index >= kSmallestSample && !has_room_for_request(*thread.block);
                if (!requests.is_sample) {
                    requests.list.push_back({.buffer = allocation.begin});
                    ++open_requests_;
                }
            }
            if (index < requests.list.size()) requests.list[index].addresses[thread.lane()] = address;
        }
    }

    void describe(report::Observation& observation) const override {
        if (!observation.activity) observation.activity.emplace();
        observation.activity->launches.resize(works_.size());
        for (std::size_t index = 0; index < works_.size(); ++index)
            observation.activity->launches[index].work = works_[index];
    }

    Divergence divergence_;
    std::size_t open_requests_ = 0;
    std::int64_t copies_under_way_ = 0;
    std::vector<LaunchTally> launch_tallies_;
    std::deque<std::vector<WarpTally>> warp_tallies_by_block_;
    std::vector<std::optional<report::KernelWork>> works_;  ///< Of each launch so far.
};

}  // namespace

CLINIC_DEFINE_CHECK(counters, KernelCounters)

}  // namespace clinic::checks
