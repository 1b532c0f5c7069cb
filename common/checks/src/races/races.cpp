// Two accesses race when they conflict and nothing orders them, whichever of them we happened to run first.
#include "races/races.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <cstring>
#include <map>
#include <tuple>

#include "clinic/device/events.hpp"
#include "races/order.hpp"
#include "races/race_finding.hpp"
#include "races/record_sets.hpp"

namespace clinic::checks {
namespace {

using enum AccessKind;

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

std::vector<UnsettledWrite> unsettled_writes;
std::array<SeenAtomic, 4093> latest_used_atomics;

/// Sites whose reads seed an atomicCAS loop, and races that stand unless their site turns out to be one.
std::bitset<kLastSite + 1> seeding_sites;
std::map<std::uint16_t, HeldRace> held_races;
std::pair<Address, Record> latest_held_read;
bool has_compare_and_swap = false;

SeenAtomic& latest_atomic_at(Address address) { return latest_used_atomics[address / 4 % latest_used_atomics.size()]; }

/// For example, the block that drew the last ticket may reset the counter.
bool has_seen_atomics_at(Address address) {
    const SeenAtomic& seen = latest_atomic_at(address & ~Address{3});
    return seen.address == (address & ~Address{3}) && seen.record >= moment.launch_start && is_ordered(seen.record);
}

bool is_atomic(AccessKind kind) { return kind == Atomic || kind == BlockAtomic; }

bool can_conflict(AccessKind a, AccessKind b) {
    if (a > b) std::swap(a, b);
    return is_write(b) || (a == Read && is_atomic(b)) || (is_atomic(a) && b == BlockAtomic);
}

bool is_rival(Record earlier, Record mine) {
    if (is_atomic(kind_of(earlier)) && is_atomic(kind_of(mine)) && is_in_running_block(earlier)) return false;
    if (kind_of(earlier) == Read && is_atomic(kind_of(mine)) && seeding_sites[site_of(earlier)]) return false;
    // A search that fails is long, and for a pair of lines that is known to race it would only add to the count.
    return is_known_race(earlier, mine) ? !is_locally_ordered(earlier) : !is_ordered(earlier);
}

void found(const Race& race) {
    const Record read = kind_of(race.later) == Read ? race.later : race.earlier;
    const bool may_seed = has_compare_and_swap && kind_of(read) == Read &&
                          (is_atomic(kind_of(race.earlier)) || is_atomic(kind_of(race.later)));
    if (!may_seed) return report_race(race);
    if (read == race.later) latest_held_read = {race.address, read};
    if (!held_races.contains(site_of(read))) held_races.emplace(site_of(read), hold_race(race));
}

/// Whether every access that races with the running thread's next one must also race with one of these.
bool are_enough_witnesses(std::span<const Record> records) {
    if (moment.finished_before == 0) return false;
    Record own = 0;
    Record foreign = 0;
    for (const Record record : records) {
        if (record < moment.finished_before) return true;
        const bool is_own = is_in_running_block(record);
        if (is_own && own != 0 && ((own ^ record) & moment.pair_differs_in) != 0) return true;
        if (!is_own && foreign != 0 && block_of(foreign) != block_of(record)) return true;
        (is_own ? own : foreign) = record;
    }
    return false;
}

void remember(std::vector<Record>& list, Record mine) {
    if (!list.empty() && is_same_thread_and_tick(list.back(), mine)) return;
    // With fences a list can be long, so it is tidied only when it has doubled.
    const bool is_long = moment.finished_before == 0 && list.size() > 4;
    if (!is_long || list.size() == list.capacity()) std::erase_if(list, is_locally_ordered);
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
    static std::tuple<const Record*, std::size_t, Record, Record, const void*, AccessKind> cleared;
    const std::tuple question{
        list.data(), list.size(), list.back(), moment.phase_start, running_threads_knowledge(), kind_of(race.later)};
    if (question == cleared) return 0;
    const auto rival =
        std::find_if(list.rbegin(), list.rend(), [&](Record record) { return is_rival(record, race.later); });
    if (rival != list.rend()) return *rival;
    constexpr std::size_t kLongList = 64;
    const auto is_of_this_phase = [](Record record) {
        return record >= moment.phase_start && is_in_running_block(record);
    };
    if (list.size() > kLongList && std::none_of(list.begin(), list.end(), is_of_this_phase)) cleared = question;
    return 0;
}

/// What a write becomes when it takes the place of this earlier access.
AccessKind kind_after_replacing(Record earlier) {
    if (!is_in_running_block(earlier)) return Write;
    if (earlier < moment.phase_start) return WriteAfterBarrier;
    return is_same_thread_and_tick(earlier, moment.stamp) ? Rewrite : Write;
}

/// Threads that all store one value do not race, so another thread's write counts only if this one changes the value.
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
            if (is_locally_ordered(record) && kind_of(record) != Write)
                kind = std::max(kind, kind_after_replacing(record));
            kind_if_changed = std::max({kind, kind_if_changed, kind_after_replacing(record)});
            return true;
        }
        if (kind_of(record) == Rewrite || (kind_of(record) == WriteAfterBarrier && !is_in_running_block(record))) {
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
    unsettled_writes.push_back(unsettled);
    path.has_unsettled_writes = true;
}

void check_cell(const Shadow& shadow, Cell cell, Race race) {
    const AccessKind kind = kind_of(race.later);
    RecordSet& records = load_records(shadow, cell);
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
    store_records(shadow, cell, records);
}

void finish_launch(const device::Launch& /*launch*/) {
    for (auto& [site, held] : held_races) {
        if (!seeding_sites[site]) release_race(std::move(held));
    }
    held_races.clear();
    has_compare_and_swap = false;
}

}  // namespace

void settle_writes() {
    path.has_unsettled_writes = false;
    for (const UnsettledWrite& write : unsettled_writes) {
        if (std::memcmp(write.old_value.data(), device::pointer_to(write.race.address), write.size) == 0) continue;
        if (write.race.earlier != 0) report_race(write.race);
        write.cell.store(write.race.later);
    }
    unsettled_writes.clear();
}

void start_races() {
    // These come before the listeners that move time on.
    const auto settle = [](auto&&...) { settle_writes(); };
    device::events.block_finished.connect(settle);
    device::events.barrier_passed.connect(settle);
    device::events.freed.connect(settle);
    device::events.kernel_finished.connect(finish_launch);
    start_order();
    start_record_sets();
}

void check_race(const device::Allocation& allocation, const Access& access, std::uint16_t site) {
    Shadow& shadow = shadow_of(allocation);
    if (shadow.cells == nullptr) return;
    const AccessKind kind = access.kind == Read && seeding_sites[site] ? Poll : access.kind;
    const Record mine = with_kind(moment.stamp, kind) | site;
    std::size_t index = (access.address - shadow.begin) >> std::countr_zero(shadow.cell_bytes);
    for (Address at = access.address; at < access.address + access.size; at += shadow.cell_bytes) {
        const Cell cell = shadow.cell(index++);
        const bool is_settled = kind == Read    ? record_at_a_glance<Read>(cell, site, *shadow.stale_before)
                                : kind == Write ? record_at_a_glance<Write>(cell, site, *shadow.stale_before)
                                                : false;
        if (!is_settled) check_cell(shadow, cell, {&allocation, at, 0, mine, device::running_thread});
    }
}

void note_atomic(Address address, bool result_used) {
    SeenAtomic& seen = latest_atomic_at(address);
    if (result_used) {
        seen = {address, moment.stamp};
    } else if (seen.address == address) {
        seen = {};
    }
}

void note_compare_and_swap(const device::Allocation& allocation, Address address) {
    has_compare_and_swap = true;
    if (latest_held_read.first == address && is_same_thread_and_tick(latest_held_read.second, moment.stamp)) {
        seeding_sites.set(site_of(latest_held_read.second));
    }
    const Shadow& shadow = shadow_of(allocation);
    if (shadow.cells == nullptr) return;
    const std::vector<Record>& reads =
        load_records(shadow, shadow.cell((address - shadow.begin) / shadow.cell_bytes)).of(Read);
    if (!reads.empty() && is_same_thread_and_tick(reads.back(), moment.stamp)) seeding_sites.set(site_of(reads.back()));
}

}  // namespace clinic::checks
