// Two accesses race when they conflict and nothing orders them, whichever of them we happened to run first.

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <map>
#include <tuple>

#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "program/sites.hpp"
#include "races/cells.hpp"
#include "races/order.hpp"
#include "races/race_finding.hpp"
#include "races/read_only_buffers.hpp"
#include "races/record_sets.hpp"

namespace clinic::checks {
namespace {

using enum AccessKind;

constexpr std::size_t kMostRacesFollowed = std::size_t{1} << 22;
constexpr std::size_t kWeightOfRepeat = 32;

/// A hook comes before its store. Whether the store changed the value is known at the next write or switch.
struct UnsettledWrite {
    Race race;  ///< Its `earlier` is 0 when no other thread's write is at stake.
    Cell cell;
    std::size_t size = 0;
    std::array<std::byte, 16> old_value{};
};

struct SeenAtomic {
    Address address = 0;
    Record record = 0;
};

bool is_atomic(AccessKind kind) { return kind == Atomic || kind == BlockAtomic; }

bool can_conflict(AccessKind a, AccessKind b) {
    if (a > b) std::swap(a, b);
    return is_write(b) || (a == Read && is_atomic(b)) || (is_atomic(a) && b == BlockAtomic);
}

class RaceCheck : public Check {
public:
    explicit RaceCheck(const Context& context) : Check(context), order_(context.events.thread_entered) {
        listen_to(context.events);
        if (context.events.rehearsal) listen_to(*context.events.rehearsal);
    }

private:
    void listen_to(device::Events& events) {
        listen(events.accessed, &RaceCheck::check_access);
        listen(events.atomic_started, &RaceCheck::start_atomic);
        listen(events.atomic_finished, &RaceCheck::finish_atomic);
        listen(events.kernel_finished, &RaceCheck::finish_launch);
        events.kernel_started.connect([this](const device::Launch& launch) { read_only_buffers_.mark(launch); });
        events.thread_entered.connect<&RaceCheck::enter_thread>(*this);
        // These come before the listeners that move time on.
        const auto settle = [this](auto&&...) { settle_writes(); };
        events.block_finished.connect(settle);
        events.barrier_passed.connect(settle);
        events.fenced.connect(settle);
        events.phase_arrived.connect(settle);
        events.copy_started.connect(settle);
        events.faulted.connect(settle);
        events.freed.connect([this](device::Allocation& allocation) {
            if (allocation.space == device::Space::Local) return;
            settle_writes();
            drop_cells(shadow_of(allocation));
        });
        order_.listen(events);
        sets_.listen(events);
        races_.remember_barriers(events);
    }

    SeenAtomic& latest_atomic_at(Address address) {
        return latest_used_atomics_[address / 4 % latest_used_atomics_.size()];
    }

    /// For example, the block that drew the last ticket may reset the counter.
    bool has_seen_atomics_at(Address address) {
        const SeenAtomic& seen = latest_atomic_at(address & ~Address{3});
        return seen.address == (address & ~Address{3}) && seen.record >= moment.launch_start &&
               order_.is_ordered(seen.record);
    }

    bool is_rival(Record earlier, Record mine) {
        if (is_atomic(kind_of(earlier)) && is_atomic(kind_of(mine)) && order_.is_in_running_block(earlier))
            return false;
        if (kind_of(earlier) == Read && is_atomic(kind_of(mine)) && seeding_sites_[site_of(earlier)]) return false;
        // A search that fails is long, and for a pair of lines that is known to race it would only add to the count.
        return races_.is_known(earlier, mine) ? !order_.is_locally_ordered(earlier)
                                              : !order_.is_ordered(earlier, is_write(kind_of(mine)));
    }

    /// A buffer that races is far slower to check than a sound one, and could turn a wrong answer into a time-out. All
    /// its further races would be folded under the one that has been reported.
    void give_up_on(const Race& race) {
        races_.stop_counting(race);
        races_in_launch_ = 0;
        given_up_.push_back(&shadow_of(*race.allocation));
    }

    void found(const Race& race) {
        const Record read = kind_of(race.later) == Read ? race.later : race.earlier;
        const bool may_seed = has_compare_and_swap_ && kind_of(read) == Read &&
                              (is_atomic(kind_of(race.earlier)) || is_atomic(kind_of(race.later)));
        if (!may_seed) {
            races_.add(race);
            // Threads that each race once are all counted. It is a loop that makes the cost endless.
            const bool is_repeat =
                std::exchange(latest_racer_, findings_.thread_episode()) == findings_.thread_episode();
            repeats_ = is_repeat ? repeats_ + 1 : 0;
            if ((races_in_launch_ += repeats_ > 2 ? kWeightOfRepeat : 1) > kMostRacesFollowed) give_up_on(race);
            return;
        }
        if (read == race.later) latest_held_read_ = {race.address, read};
        if (!held_races_.contains(site_of(read))) held_races_.emplace(site_of(read), races_.hold(race));
    }

    /// Whether every access that races with the running thread's next one must also race with one of these.
    bool are_enough_witnesses(std::span<const Record> records) {
        if (moment.finished_before == 0) return false;
        Record own = 0;
        Record foreign = 0;
        for (const Record record : records) {
            if (record < moment.finished_before) return true;
            const bool is_own = order_.is_in_running_block(record);
            if (is_own && own != 0 && ((own ^ record) & moment.pair_differs_in) != 0) return true;
            if (!is_own && foreign != 0 && order_.block_of(foreign) != order_.block_of(record)) return true;
            (is_own ? own : foreign) = record;
        }
        return false;
    }

    void remember(std::vector<Record>& list, Record mine) {
        if (!list.empty() && is_same_thread_and_tick(list.back(), mine)) return;
        // With fences a list can be long, so it is tidied only when it has doubled.
        const bool is_long = moment.finished_before == 0 && list.size() > 4;
        if (!is_long || list.size() == list.capacity())
            std::erase_if(list, [this](Record record) { return order_.is_locally_ordered(record); });
        if (is_long && list.size() == list.capacity()) {
            std::sort(list.begin(), list.end());
            list.erase(std::unique(list.begin(), list.end()), list.end());
            list.reserve(2 * list.size());
        }
        // The newest record always goes in, so that a thread finds its own write when it reads the value back.
        if (!list.empty() && are_enough_witnesses(std::span(list).first(list.size() - 1))) list.pop_back();
        list.push_back(mine);
    }

    Record find_rival(RecordSet& records, AccessKind kind, const Race& race) {
        const std::vector<Record>& list = records.of(kind);
        if (list.empty() || !can_conflict(kind, kind_of(race.later))) return 0;
        if (is_atomic(kind) && !is_atomic(kind_of(race.later)) && has_seen_atomics_at(race.address)) return 0;
        // When a whole block reads a total that a million atomics made, one thread's search serves for the others.
        const std::tuple question{
            list.data(),        list.size(), list.back(), moment.phase_start, order_.running_threads_knowledge(),
            kind_of(race.later)};
        if (question == cleared_) return 0;
        const auto rival =
            std::find_if(list.rbegin(), list.rend(), [&](Record record) { return is_rival(record, race.later); });
        if (rival != list.rend()) return *rival;
        constexpr std::size_t kLongList = 64;
        const auto is_of_this_phase = [this](Record record) {
            return record >= moment.phase_start && order_.is_in_running_block(record);
        };
        if (list.size() > kLongList && std::none_of(list.begin(), list.end(), is_of_this_phase)) cleared_ = question;
        return 0;
    }

    /// What a write becomes when it takes the place of this earlier access.
    AccessKind kind_after_replacing(Record earlier) {
        if (!order_.is_in_running_block(earlier)) return Write;
        if (earlier < moment.phase_start) return kWriteAfterBarrier;
        return is_same_thread_and_tick(earlier, moment.stamp()) ? kRewrite : Write;
    }

    /// Threads that all store one value do not race, so another thread's write counts only if this one changes the
    /// value.
    void record_write(RecordSet& records, Cell cell, Race race, std::size_t size) {
        AccessKind kind = Write;
        for (const AccessKind other : {Read, Poll, Atomic, BlockAtomic}) {
            for (const Record record : records.of(other)) kind = std::max(kind, kind_after_replacing(record));
            records.of(other).clear();
        }
        std::vector<Record>& writes = records.of(Write);
        UnsettledWrite unsettled{race, cell, size};
        AccessKind kind_if_changed = kind;
        std::erase_if(writes, [&](Record record) {
            if (!is_rival(record, race.later)) {
                if (order_.is_locally_ordered(record) && kind_of(record) != Write)
                    kind = std::max(kind, kind_after_replacing(record));
                kind_if_changed = std::max({kind, kind_if_changed, kind_after_replacing(record)});
                return true;
            }
            if (kind_of(record) == kRewrite ||
                (kind_of(record) == kWriteAfterBarrier && !order_.is_in_running_block(record))) {
                race.earlier = record;
                found(race);
                return true;
            }
            unsettled.race.earlier = record;
            return false;
        });
        // Same-value writers need no exact order among themselves, so a few of them stand for all.
        constexpr std::size_t kMostWriters = 40;
        if (writes.size() > kMostWriters) writes.pop_back();
        remember(writes, with_kind(race.later, kind));

        if (unsettled.race.earlier == 0 && kind_if_changed == kind) return;
        unsettled.race.later = with_kind(race.later, kind_if_changed);
        std::memcpy(unsettled.old_value.data(), device::pointer_to(race.address), size);
        unsettled_writes_.push_back(unsettled);
        fast_path.has_unsettled_writes = true;
        order_.end_silence();
    }

    void check_cell(const Shadow& shadow, Cell cell, Race race) {
        const AccessKind kind = kind_of(race.later);
        RecordSet& records = sets_.load(shadow, cell);
        const std::vector<Record>& writes = records.of(Write);
        if (kind <= Poll && !writes.empty() && is_same_thread_and_tick(writes.back(), race.later)) return;

        for (const AccessKind other : {Write, Read, Poll, Atomic, BlockAtomic}) {
            if (kind == Write && other == Write) continue;
            race.earlier = find_rival(records, other, race);
            if (race.earlier != 0) found(race);
        }
        race.earlier = 0;
        if (kind == Write) {
            record_write(records, cell, race, shadow.cell_bytes);
        } else {
            remember(records.of(kind), race.later);
        }
        sets_.store(shadow, cell, records);
    }

    void finish_launch(const device::Launch& /*launch*/) {
        for (auto& [site, held] : held_races_) {
            if (!seeding_sites_[site]) races_.release(std::move(held));
        }
        held_races_.clear();
        races_.finish_launch();
        read_only_buffers_.unmark_all();
        for (Shadow* shadow : std::exchange(given_up_, {})) drop_cells(*shadow);
        races_in_launch_ = 0;
        has_compare_and_swap_ = fast_path.has_used_atomics = false;
    }

    void settle_writes() {
        fast_path.has_unsettled_writes = false;
        for (const UnsettledWrite& write : unsettled_writes_) {
            if (std::memcmp(write.old_value.data(), device::pointer_to(write.race.address), write.size) == 0) continue;
            if (write.race.earlier != 0) races_.add(write.race);
            write.cell.store(write.race.later);
        }
        unsettled_writes_.clear();
    }

    void enter_thread(device::Thread& thread) {
        if (fast_path.has_unsettled_writes) [[unlikely]]
            settle_writes();
        order_.enter_thread(thread);
    }

    void check_access(device::Allocation& allocation, const Access& access) {
        if (device::running_thread == nullptr) return;
        if (shadow_of(allocation).is_only_read) {
            if (!access.changes()) return;
            // An index has carried a write here from another buffer.
            read_only_buffers_.unmark_all();
        }
        if (access.changes() && fast_path.has_unsettled_writes) settle_writes();
        if (access.is_volatile && access.kind == Poll) order_.acquire_through(access.address);
        if (access.is_volatile && access.kind == Atomic) order_.release_through(access.address, device::Scope::Device);
        // A cell is as large as the smallest access so far, which is the precision that races need.
        constexpr std::size_t kLargestCell = 16;
        const std::size_t needed =
            std::size_t{1} << std::countr_zero((access.address - allocation.begin) | access.size | kLargestCell);
        Shadow& shadow = shadow_of(allocation);
        if (std::find(given_up_.begin(), given_up_.end(), &shadow) != given_up_.end()) {
            if (shadow.cells == nullptr) return;
            settle_writes();
            return drop_cells(shadow);
        }
        if (shadow.cell_bytes == 0 || shadow.cell_bytes > needed) {
            settle_writes();
            divide_cells(allocation, needed, sets_);
        }
        if (shadow.cells == nullptr) return;
        if (std::exchange(starts_compare_and_swap_, false)) note_compare_and_swap(allocation, access.address);
        const std::uint16_t site = site_number(access.pc);
        if (allocation.dynamic && access.site != nullptr && access.site->variable != nullptr)
            races_.note_dynamic_array(site, access.site->variable);
        const AccessKind kind = access.kind == Read && seeding_sites_[site] ? Poll : access.kind;
        const Record mine = with_kind(moment.stamp(), kind) | site;
        std::size_t index = (access.address - shadow.begin) >> std::countr_zero(shadow.cell_bytes);
        for (Address at = access.address; at < access.address + access.size; at += shadow.cell_bytes) {
            const Cell cell = shadow.cell(index++);
            const bool is_settled = kind == Atomic  ? record_quickly<Atomic>(cell, site, *shadow.stale_before)
                                    : kind == Read  ? record_quickly<Read>(cell, site, *shadow.stale_before)
                                    : kind == Write ? record_quickly<Write>(cell, site, *shadow.stale_before)
                                                    : false;
            if (!is_settled) check_cell(shadow, cell, {&allocation, at, 0, mine, device::running_thread});
        }
    }

    void start_atomic(const device::AtomicAccess& atomic) {
        if (fast_path.has_unsettled_writes) settle_writes();
        if (atomic.result_used) order_.acquire_through(atomic.access.address, atomic.draws_ticket);
        starts_compare_and_swap_ = atomic.op == device::AtomicOp::Cas && atomic.result_used;
    }

    /// A thread that uses an atomic's result has seen every earlier atomic on that address.
    void finish_atomic(const device::AtomicAccess& atomic) {
        const Address address = atomic.access.address;
        if (atomic.access.changes()) order_.release_through(address, atomic.scope);
        fast_path.has_used_atomics |= atomic.result_used;
        SeenAtomic& seen = latest_atomic_at(address);
        if (atomic.result_used) {
            seen = {address, moment.stamp()};
        } else if (seen.address == address) {
            seen = {};
        }
    }

    void note_compare_and_swap(const device::Allocation& allocation, Address address) {
        has_compare_and_swap_ = true;
        if (latest_held_read_.first == address && is_same_thread_and_tick(latest_held_read_.second, moment.stamp())) {
            seeding_sites_.set(site_of(latest_held_read_.second));
        }
        const Shadow& shadow = shadow_of(allocation);
        const std::vector<Record>& reads =
            sets_.load(shadow, shadow.cell((address - shadow.begin) / shadow.cell_bytes)).of(Read);
        if (!reads.empty() && is_same_thread_and_tick(reads.back(), moment.stamp()))
            seeding_sites_.set(site_of(reads.back()));
    }

    Order order_;
    RecordSets sets_;
    ReadOnlyBuffers read_only_buffers_;
    std::size_t races_in_launch_ = 0;
    std::uint64_t latest_racer_ = 0;
    unsigned repeats_ = 0;
    std::vector<Shadow*> given_up_;
    RaceFindings races_{findings_, order_};
    std::vector<UnsettledWrite> unsettled_writes_;
    std::array<SeenAtomic, 4093> latest_used_atomics_;

    /// Sites whose reads seed an atomicCAS loop, and races that stand unless their site turns out to be one.
    std::bitset<kLastSite + 1> seeding_sites_;
    std::map<std::uint16_t, HeldRace> held_races_;
    std::pair<Address, Record> latest_held_read_;
    bool has_compare_and_swap_ = false;

    bool starts_compare_and_swap_ = false;
    /// The latest long search that found no rival.
    std::tuple<const Record*, std::size_t, Record, Record, Learnt, AccessKind> cleared_;
};

}  // namespace

CLINIC_DEFINE_CHECK(races, RaceCheck)

}  // namespace clinic::checks
