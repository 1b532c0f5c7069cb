// Races between a kernel and those that it launches, and among those. A child runs here once its parent has ended, and
// on a GPU at any time after its launch.
#include <fmt/core.h>

#include <cstring>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "races/family.hpp"

namespace clinic::checks {
namespace {

struct Visit {
    FamilyPoint point;
    std::uint16_t site = 0;
    AccessKind kind = AccessKind::Read;
    std::uint8_t bytes = 0;  ///< Which bytes of its word.
};

/// The accesses to one word that later ones are compared with: the latest of each sort, and the first read since a
/// write.
struct Visits {
    Visit write;
    Visit atomic;
    Visit first_read;
    Visit latest_read;
};

bool clash(const Visit& a, const Visit& b) {
    const auto [weaker, stronger] = std::minmax(a.kind, b.kind);
    return (a.bytes & b.bytes) != 0 &&
           (stronger == AccessKind::Write || (weaker == AccessKind::Read && stronger > AccessKind::Poll));
}

class ChildKernelCheck : public Check {
public:
    explicit ChildKernelCheck(const Context& context) : Check(context) {
        device::Events& events = context.events;
        listen(events.kernel_started, &ChildKernelCheck::start);
        listen(events.kernel_finished, &ChildKernelCheck::finish_grid);
        listen(events.launch_requested, &ChildKernelCheck::add_child);
        listen(events.accessed, &ChildKernelCheck::check_access);
        events.barrier_passed.connect([this](device::Block& block) {
            if (!family_.is_empty()) family_.pass_barrier(block);
        });
        events.freed.connect([this](const Allocation& allocation) {
            if (family_.is_empty() || allocation.space != device::Space::Heap) return;
            settle_writes();
            for (Address at = allocation.begin; at < allocation.end(); at += kWord) words_.erase(at / kWord);
        });
        events.event_recorded.connect([this](const auto&...) {
            if (device::running_thread != nullptr && !family_.is_empty()) family_.note_wait();
        });
    }

private:
    static constexpr std::size_t kWord = 4;

    /// Two stores of one value are no race, and a store's value is known only after its hook.
    struct UnsettledWrite {
        const Allocation* allocation = nullptr;
        Address address = 0;
        std::array<std::byte, kWord> old_value{};
        std::size_t size = 0;
        Visit earlier;
        Visit later;
    };

    void begin_family(const device::Launch& launch) {
        request_every_access(1);
        family_.start(launch);
    }

    void start(const device::Launch& launch) {
        settle_writes();
        if (!family_.is_empty()) return family_.start(launch);
        if (launch.kernel->facts.launches_kernels != 0) begin_family(launch);
    }

    void add_child(const device::Launch& launch) {
        if (device::running_thread == nullptr) return;
        // The launch may lie in another file, where the compiler could not see it.
        if (family_.is_empty()) begin_family(*device::running_thread->block->launch);
        family_.add_child(launch);
    }

    void finish_grid(const device::Launch& /*launch*/) {
        if (family_.is_empty()) return;
        settle_writes();
        family_.finish();
        if (!family_.is_over()) return;
        family_.clear();
        words_ = {};
        request_every_access(-1);
    }

    void check_access(Allocation& allocation, const Access& access) {
        if (family_.is_empty() || device::running_thread == nullptr) return;
        settle_writes();
        if (allocation.space == device::Space::Shared || allocation.space == device::Space::Local) return;
        Visit mine{family_.now(), site_number(access.pc), access.kind};
        const Address end = access.address + access.size;
        for (Address at = access.address; at < end; at = (at / kWord + 1) * kWord) {
            const std::size_t size = std::min(end - at, kWord - at % kWord);
            mine.bytes = static_cast<std::uint8_t>(((1U << size) - 1) << at % kWord);
            check_word(allocation, at, size, mine);
        }
    }

    void check_word(const Allocation& allocation, Address address, std::size_t size, const Visit& mine) {
        Visits& visits = words_[address / kWord];
        for (const Visit* earlier : {&visits.write, &visits.atomic, &visits.first_read, &visits.latest_read}) {
            if (!clash(*earlier, mine) || family_.is_ordered(earlier->point)) continue;
            if (earlier->kind != mine.kind) {
                report(allocation, address, *earlier, mine);
                continue;
            }
            UnsettledWrite& write =
                unsettled_.emplace_back(UnsettledWrite{&allocation, address, {}, size, *earlier, mine});
            std::memcpy(write.old_value.data(), device::pointer_to(address), size);
        }
        if (mine.kind == AccessKind::Write) {
            visits.write = mine;
            if (size == kWord) visits.atomic = visits.first_read = visits.latest_read = {};
        } else if (mine.kind > AccessKind::Poll) {
            visits.atomic = mine;
        } else {
            (visits.first_read.bytes == 0 ? visits.first_read : visits.latest_read) = mine;
        }
    }

    void settle_writes() {
        for (const UnsettledWrite& write : std::exchange(unsettled_, {})) {
            if (std::memcmp(write.old_value.data(), device::pointer_to(write.address), write.size) != 0)
                report(*write.allocation, write.address, write.earlier, write.later);
        }
    }

    std::string name_of(const Visit& visit) const {
        const device::Launch& launch = family_.grid_of(visit.point).launch;
        return fmt::format("{} of `{}`", thread_name(launch, visit.point.block, visit.point.rank), launch.kernel->name);
    }

    void report(const Allocation& allocation, Address address, const Visit& earlier, const Visit& later) {
        const FaultKey key{Kind::Race, later.site, earlier.site};
        if (findings_.is_reported(key)) return;
        const Family::Grid& mine = family_.grid_of(later.point);
        const Family::Grid& theirs = family_.grid_of(earlier.point);
        const bool is_ancestor = theirs.depth < mine.depth;
        const char* cause =
            !is_ancestor ? "Kernels that a kernel launches wait for each other only in one stream, and each block has "
                           "a default stream of its own."
            : earlier.point.grid == mine.launched_at.grid && earlier.point.time < mine.launched_at.time
                ? "A child sees only what was ordered before its launch. Put a barrier between the other threads' "
                  "accesses and the launch."
                : "A launch does not wait for its kernel. Move what must come afterwards into a kernel of its own, "
                  "and launch that into cudaStreamTailLaunch.";
        findings_.add(
            key,
            {.place = site_place(later.site),
             .message = fmt::format("a child kernel {} {} while {} {} it, with nothing to order the two",
                                    verb(later.kind), element_name(allocation, buffer_of(allocation, kWord), address),
                                    is_ancestor ? "its parent" : "another", verb(earlier.kind)),
             .who = name_of(later),
             .related = {{site_place(earlier.site),
                          fmt::format("The other is {}, which {} it here", name_of(earlier), verb(earlier.kind))},
                         {place_of(mine.launch.origin), "The child was launched here"}},
             .cause = cause,
             .on_gpu = "On a GPU this raises no error. The answer depends on when the child happens to start."},
            {{allocation.serial}});
    }

    Family family_;
    std::unordered_map<Address, Visits> words_;
    std::vector<UnsettledWrite> unsettled_;
};

}  // namespace

CLINIC_DEFINE_CHECK(child_kernels, ChildKernelCheck)

}  // namespace clinic::checks
