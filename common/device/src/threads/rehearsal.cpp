#include "threads/rehearsal.hpp"

#include <cstring>
#include <map>

#include "clinic/device/host_threads.hpp"
#include "threads/grid_run.hpp"
#include "threads/scheduling.hpp"

namespace clinic::device {
namespace {

/// For each kernel and schedule, over all of its launches. It bounds the cost, and ends a wait that has no end.
constexpr std::int64_t kRehearsedAccesses = std::int64_t{1} << 17;
constexpr std::int64_t kAccessesPerLaunch = 256;

class Rehearsals {
public:
    explicit Rehearsals(Events& listeners) {
        const auto stop = [](auto&&...) { abandon_kernel(cudaSuccess); };
        listeners.faulted.connect(stop);
        listeners.unsupported.connect(stop);
        listeners.accessed.connect(std::bind_front(&Rehearsals::note_access, this));
        // The host's threads could see such an atomic before it is undone.
        listeners.atomic_started.connect([stop](const AtomicAccess& atomic) {
            if (atomic.scope == Scope::System && has_other_host_threads()) stop();
        });
        // A block whose threads touch nothing costs time too.
        listeners.block_started.connect([this](Block& block) { *allowance_ -= std::ssize(block.threads); });
        listeners.block_finished.connect([this](Block&) {
            if (*allowance_ < 0) blocks_started_ = ~std::uint64_t{0} / 2;
        });
    }

    void run(const Launch& launch, Schedule wanted) {
        allowance_ = &allowances_.try_emplace({launch.kernel, wanted}, kRehearsedAccesses).first->second;
        if ((*allowance_ -= kAccessesPerLaunch) < 0) return;
        const std::shared_ptr<Events> listeners = events.rehearsal;
        std::swap(events, *listeners);
        schedule = wanted;
        blocks_started_ = 0;
        GridRun(launch, blocks_started_).run();
        schedule = Schedule::Usual;
        std::swap(events, *listeners);
        undo_writes();
    }

private:
    void note_access(const Allocation& allocation, const Access& access) {
        if (--*allowance_ < 0) abandon_kernel(cudaSuccess);
        if (!access.changes() || allocation.space == Space::Shared || allocation.space == Space::Local) return;
        writes_.emplace_back(access.address, access.size);
        old_bytes_.append(pointer_to<char>(access.address), access.size);
    }

    void undo_writes() {
        std::size_t end = old_bytes_.size();
        for (auto write = writes_.rbegin(); write != writes_.rend(); ++write) {
            end -= write->second;
            std::memcpy(pointer_to(write->first), &old_bytes_[end], write->second);
        }
        writes_.clear();
        old_bytes_.clear();
    }

    std::map<std::pair<const Kernel*, Schedule>, std::int64_t> allowances_;
    std::int64_t* allowance_ = nullptr;
    GridRun::BlockCounter blocks_started_ = 0;
    std::vector<std::pair<Address, std::size_t>> writes_;
    std::string old_bytes_;
};

}  // namespace

void rehearse(const Launch& launch) {
    const abi::Kernel& facts = launch.kernel->facts;
    if (!events.rehearsal || facts.synchronises == 0 || facts.acts_outside != 0 || running_thread != nullptr) return;
    static Rehearsals rehearsals(*events.rehearsal);
    for (const Schedule other : {Schedule::Reversed, Schedule::Interleaved}) rehearsals.run(launch, other);
}

}  // namespace clinic::device
