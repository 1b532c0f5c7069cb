#include "races/cells.hpp"

#include <sys/mman.h>

#include <bit>
#include <cstdlib>
#include <deque>

#include "clinic/checks/access.hpp"
#include "clinic/device/events.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kLargestCell = 16;
constexpr std::size_t kTableBytesPerCell = 2 * sizeof(Record);
constexpr std::size_t kLargeTableBytes = std::size_t{4} << 20;

/// Sets are never freed one by one: they all go stale together, at a barrier or at the end of the launch.
class SetPool {
public:
    RecordSet& take() {
        if (used_ == sets_.size()) sets_.emplace_back();
        return sets_[used_++];
    }
    void recycle() { used_ = 0; }

private:
    std::deque<RecordSet> sets_;
    std::size_t used_ = 0;
};

SetPool global_sets;
std::deque<SetPool> shared_sets_by_block;
RecordSet scratch_set;

SetPool& shared_sets(const device::Block& block) {
    if (shared_sets_by_block.size() <= block.slot) shared_sets_by_block.resize(block.slot + 1);
    return shared_sets_by_block[block.slot];
}

/// Gives the copy's address.
Record keep_copy(const Shadow& shadow, const RecordSet& records) {
    const bool is_shared = shadow.stale_before == &moment.phase_start;
    RecordSet& copy = (is_shared ? shared_sets(*device::running_thread->block) : global_sets).take();
    copy = records;
    return device::address_of(&copy);
}

/// Large tables are mapped, so that only the pages in use cost memory.
Record* new_table(std::size_t count) {
    const std::size_t bytes = count * kTableBytesPerCell;
    void* table = bytes < kLargeTableBytes ? std::calloc(count, kTableBytesPerCell)
                                           : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (table == nullptr || table == MAP_FAILED)
        __clinic_unsupported("more memory than this machine can give the race check");
    if (bytes >= kLargeTableBytes) madvise(table, bytes, MADV_HUGEPAGE);
    return static_cast<Record*>(table);
}

bool can_race(device::Space space) { return space != device::Space::Local && space != device::Space::Constant; }

}  // namespace

void start_cells() {
    const auto recycle = [](device::Block& block) { shared_sets(block).recycle(); };
    device::events.block_started.connect(recycle);
    device::events.barrier_passed.connect(recycle);
    device::events.kernel_finished.connect([](const device::Launch&) { global_sets.recycle(); });
}

void drop_cells(Shadow& shadow) {
    if (shadow.cell_count * kTableBytesPerCell < kLargeTableBytes) {
        std::free(shadow.cells);
    } else {
        munmap(shadow.cells, shadow.cell_count * kTableBytesPerCell);
    }
    shadow.cells = nullptr;
    shadow.cell_count = shadow.cell_bytes = 0;
    shadow.close_short_path();
}

void fit_cells(const device::Allocation& allocation, std::size_t offset, std::size_t size) {
    Shadow& shadow = shadow_of(allocation);
    const std::size_t needed = std::size_t{1} << std::countr_zero(offset | size | kLargestCell);
    if (shadow.cell_bytes != 0 && shadow.cell_bytes <= needed) return;
    if (path.has_unsettled_writes) settle_writes();

    const std::size_t count = can_race(allocation.space) ? (allocation.size + needed - 1) / needed : 0;
    Record* cells = count != 0 ? new_table(count) : nullptr;
    const std::size_t split = shadow.cell_bytes / needed;
    for (std::size_t old = 0; old < shadow.cell_count; ++old) {
        const Cell cell = shadow.cell(old);
        if (cell.first() < *shadow.stale_before) continue;
        for (std::size_t index = old * split; index < std::min((old + 1) * split, count); ++index) {
            const bool has_set = kind_of(cell.first()) == AccessKind::Overflow;
            const Record second =
                has_set ? keep_copy(shadow, *device::pointer_to<RecordSet>(cell.second())) : cell.second();
            Cell{cells + index, &count}.store(cell.first(), second);
        }
    }
    drop_cells(shadow);
    shadow.cells = cells;
    shadow.cell_count = count;
    shadow.cell_bytes = needed;
}

RecordSet& load_records(const Shadow& shadow, Cell cell) {
    const bool is_live = cell.first() >= *shadow.stale_before;
    if (is_live && kind_of(cell.first()) == AccessKind::Overflow) return *device::pointer_to<RecordSet>(cell.second());
    for (std::vector<Record>& list : scratch_set.lists) list.clear();
    if (is_live) scratch_set.of(kind_of(cell.first())).push_back(cell.first());
    if (is_live && cell.second() != 0) scratch_set.of(kind_of(cell.second())).push_back(cell.second());
    return scratch_set;
}

void store_records(const Shadow& shadow, Cell cell, RecordSet& records) {
    if (&records != &scratch_set) return;
    std::array<Record, 2> few{};
    std::size_t count = 0;
    for (const std::vector<Record>& list : records.lists) {
        for (const Record record : list) {
            if (count == few.size()) {
                cell.store(with_kind(moment.stamp, AccessKind::Overflow), keep_copy(shadow, records));
                return;
            }
            few[count++] = record;
        }
    }
    cell.store(few[0], few[1]);
}

}  // namespace clinic::checks
