// Records what one block's threads read and write, for the picture that steps through a run.
#include <algorithm>
#include <map>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kMostTracedLaunches = 200;
constexpr std::size_t kMostTracedBarriers = 4000;

report::TracedKind traced_kind(const Access& access) {
    if (!access.changes()) return report::TracedKind::Read;
    return access.kind == AccessKind::Write || access.is_volatile ? report::TracedKind::Write
                                                                  : report::TracedKind::Atomic;
}

class Tracer : public Check {
public:
    explicit Tracer(const Context& context) : Check(context), trace_{.target = *context.settings.trace} {
        device::Events& events = context.events;
        listen(events.kernel_started, &Tracer::note_launch);
        listen(events.accessed, &Tracer::note_access);
        events.kernel_finished.connect([this](const device::Launch& launch) {
            if (&launch != traced_launch_) return;
            traced_launch_ = nullptr;
            request_every_access(-1);
        });
        // An index that strays is what a learner most wants to see.
        events.faulted.connect([this](const Fault& fault) {
            const bool is_stray = fault.kind == FaultKind::OutOfBounds || fault.kind == FaultKind::InPadding;
            if (is_stray && fault.allocation != nullptr) note_access(*fault.allocation, fault.access);
        });
        events.barrier_passed.connect([this](const device::Block& block) { note_barrier(block); });
        events.grid_barrier_passed.connect([this](std::span<device::Block* const> blocks) {
            for (const device::Block* block : blocks) note_barrier(*block);
        });
    }

    void describe(report::Observation& observation) const override { observation.trace = trace_; }

private:
    bool is_traced(const device::Block& block) const {
        return block.launch == traced_launch_ && block.number == trace_.target.block && !trace_.is_cut;
    }

    void note_launch(const device::Launch& launch) {
        if (trace_.launches.size() == kMostTracedLaunches) return;
        if (trace_.launches.size() == trace_.target.launch) {
            traced_launch_ = &launch;
            request_every_access(1);
        }
        trace_.launches.push_back({launch.kernel->name,
                                   place_of(launch.origin),
                                   {launch.grid.x, launch.grid.y, launch.grid.z},
                                   {launch.block.x, launch.block.y, launch.block.z}});
    }

    void note_barrier(const device::Block& block) {
        if (!is_traced(block)) return;
        trace_.is_cut = trace_.barriers.size() == kMostTracedBarriers;
        for (const device::Thread& thread : block.threads) {
            const bool waits = thread.wait == device::Wait::Barrier || thread.wait == device::Wait::GridBarrier;
            if (waits && !trace_.is_cut) return trace_.barriers.push_back(place_of(thread.wait_stack()));
        }
    }

    void note_access(const Allocation& allocation, const Access& access) {
        const device::Thread* thread = device::running_thread;
        if (thread == nullptr || !is_traced(*thread->block)) return;
        if (allocation.space == device::Space::Local || allocation.is_literal) return;
        trace_.is_cut = trace_.accesses.size() == report::kMaxTracedAccesses;
        if (trace_.is_cut) return;
        trace_.accesses.push_back({.barriers = static_cast<std::uint32_t>(trace_.barriers.size()),
                                   .thread = thread->rank,
                                   .kind = traced_kind(access),
                                   .array = array_number(allocation, access),
                                   .offset = static_cast<std::int64_t>(access.address - allocation.begin),
                                   .bytes = static_cast<std::uint32_t>(access.size),
                                   .place = place_number(access)});
    }

    std::uint32_t array_number(const Allocation& allocation, const Access& access) {
        const auto [entry, is_new] = arrays_.try_emplace({&allocation, allocation.serial}, trace_.arrays.size());
        if (is_new) {
            const Buffer buffer = buffer_of(allocation, access);
            const std::size_t row =
                allocation.pitch != 0 ? allocation.pitch / buffer.element_bytes : allocation.columns;
            trace_.arrays.push_back({.name = buffer.variable.empty() ? buffer.name : buffer.variable,
                                     .shared = allocation.space == device::Space::Shared,
                                     .bytes = static_cast<std::int64_t>(allocation.size),
                                     .element_bytes = static_cast<std::int64_t>(buffer.element_bytes),
                                     .row_elements = static_cast<std::int64_t>(row)});
        }
        return entry->second;
    }

    /// A line's loads and stores have a site each, and are one place.
    std::uint32_t place_number(const Access& access) {
        const Place place = site_place(site_number(access.pc));
        const auto known = std::find(trace_.places.begin(), trace_.places.end(), place);
        const auto number = static_cast<std::uint32_t>(known - trace_.places.begin());
        if (known == trace_.places.end()) trace_.places.push_back(place);
        return number;
    }

    report::Trace trace_;
    const device::Launch* traced_launch_ = nullptr;
    std::map<std::pair<const Allocation*, std::uint64_t>, std::uint32_t> arrays_;
};

}  // namespace

CLINIC_DEFINE_CHECK(trace, Tracer)

}  // namespace clinic::checks
