// A set is quick to change and takes about 200 bytes. So only the latest few thousand stay open, and the others are
// packed, or go back into their cell once their blocks have finished.
#include "races/record_sets.hpp"

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <span>

#include "clinic/device/events.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kMostOpenSets = 4096;
constexpr std::size_t kMostPackedRecords = 32;

bool is_shared(const Shadow& shadow) { return shadow.stale_before == &moment.phase_start; }

bool has_overflowed(const Shadow& shadow, Cell cell) {
    return cell.first() >= *shadow.stale_before && kind_of(cell.first()) == kOverflow;
}

/// In place of a site, the mark holds the number of packed records, or 0 for a set.
void store_overflow(Cell cell, const void* where, std::size_t packed_count = 0) {
    cell.store(with_kind(moment.stamp(), kOverflow) | packed_count, device::address_of(where));
}

std::span<Record> packed_records(Cell cell) {
    return {device::pointer_to<Record>(cell.second()), site_of(cell.first())};
}

std::size_t count_of(const RecordSet& records) {
    std::size_t count = 0;
    for (const std::vector<Record>& list : records.lists) count += list.size();
    return count;
}

void flatten(const RecordSet& records, Record* flat) {
    for (const std::vector<Record>& list : records.lists) flat = std::copy(list.begin(), list.end(), flat);
}

bool store_in_cell(Cell cell, const RecordSet& records) {
    std::array<Record, 2> few{};
    if (count_of(records) > few.size()) return false;
    flatten(records, few.data());
    cell.store(few[0], few[1]);
    return true;
}

/// Nothing can be ordered after an access of a finished block, so one stands for the others of its list.
void drop_spare_witnesses(std::vector<Record>& list) {
    const auto is_finished = [](Record record) { return record < moment.finished_before; };
    Record witness = 0;
    for (const Record record : list) {
        if (is_finished(record) && (witness == 0 || kind_of(record) > kind_of(witness))) witness = record;
    }
    std::erase_if(list, [&](Record record) { return is_finished(record) && record != witness; });
}

}  // namespace

RecordSets::Pool<RecordSet>& RecordSets::shared_sets(const device::Block& block) {
    if (shared_sets_by_block_.size() <= block.slot) shared_sets_by_block_.resize(block.slot + 1);
    return shared_sets_by_block_[block.slot];
}

void RecordSets::store_for_long(Cell cell, const RecordSet& records) {
    if (store_in_cell(cell, records)) return;
    const std::size_t count = count_of(records);
    if (count > kMostPackedRecords) return store_overflow(cell, &(large_sets_.take() = records));
    auto* packed = static_cast<Record*>(packed_memory_.allocate(count * sizeof(Record), alignof(Record)));
    flatten(records, packed);
    store_overflow(cell, packed, count);
}

void RecordSets::close_open_sets() {
    for (auto& [shadow, index, records] : open_sets_) {
        // The memory may have been freed or divided anew, or a write may have replaced the set.
        if (index >= shadow->cell_count) continue;
        const Cell cell = shadow->cell(index);
        if (!has_overflowed(*shadow, cell) || cell.second() != device::address_of(&records)) continue;
        for (std::vector<Record>& list : records.lists) drop_spare_witnesses(list);
        store_for_long(cell, records);
        // A long list would keep its room for ever.
        if (count_of(records) > kMostPackedRecords) records = {};
    }
    open_sets_.recycle();
}

void RecordSets::forget_global_sets() {
    open_sets_.recycle();
    large_sets_.recycle();
    packed_memory_.release();
}

void RecordSets::listen(device::Events& events) {
    const auto recycle = [this](device::Block& block) { shared_sets(block).recycle(); };
    events.block_started.connect(recycle);
    events.barrier_passed.connect(recycle);
    events.grid_barrier_passed.connect([this](std::span<device::Block* const>) { forget_global_sets(); });
    events.kernel_finished.connect([this](const device::Launch&) { forget_global_sets(); });
}

RecordSet& RecordSets::load(const Shadow& shadow, Cell cell) {
    const bool is_outside = has_overflowed(shadow, cell);
    if (is_outside && packed_records(cell).empty()) return *device::pointer_to<RecordSet>(cell.second());
    for (std::vector<Record>& list : scratch_set_.lists) list.clear();
    const auto add = [this](Record record) { scratch_set_.of(kind_of(record)).push_back(record); };
    if (is_outside) {
        for (const Record record : packed_records(cell)) add(record);
    } else if (cell.first() >= *shadow.stale_before) {
        add(cell.first());
        if (cell.second() != 0) add(cell.second());
    }
    return scratch_set_;
}

void RecordSets::store(const Shadow& shadow, Cell cell, RecordSet& records) {
    if (&records != &scratch_set_) return;
    if (has_overflowed(shadow, cell)) {
        packed_memory_.deallocate(packed_records(cell).data(), packed_records(cell).size_bytes(), alignof(Record));
    }
    if (is_shared(shadow)) return copy(shadow, cell, records);
    if (store_in_cell(cell, records)) return;
    if (open_sets_.size() == kMostOpenSets) close_open_sets();
    OpenSet& open = open_sets_.take();
    open.shadow = &shadow;
    open.cell_index = cell.head - shadow.cells;
    open.records = records;
    store_overflow(cell, &open.records);
}

void RecordSets::copy(const Shadow& shadow, Cell cell, const RecordSet& records) {
    if (!is_shared(shadow)) return store_for_long(cell, records);
    if (store_in_cell(cell, records)) return;
    store_overflow(cell, &(shared_sets(*device::running_thread->block).take() = records));
}

}  // namespace clinic::checks
