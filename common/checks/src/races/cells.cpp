#include "races/cells.hpp"

#include <sys/mman.h>

#include <bit>
#include <cstdlib>

#include "clinic/checks/shadow.hpp"
#include "races/record_sets.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kTableBytesPerCell = 2 * sizeof(Record);
constexpr std::size_t kLargeTableBytes = std::size_t{4} << 20;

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

void drop_cells(Shadow& shadow) {
    if (shadow.cell_count * kTableBytesPerCell < kLargeTableBytes) {
        std::free(shadow.cells);
    } else {
        munmap(shadow.cells, shadow.cell_count * kTableBytesPerCell);
    }
    shadow.cells = nullptr;
    shadow.cell_count = shadow.cell_bytes = 0;
    shadow.close_fast_path();
}

void divide_cells(const device::Allocation& allocation, std::size_t cell_bytes, RecordSets& sets) {
    Shadow& shadow = shadow_of(allocation);
    const std::size_t count = can_race(allocation.space) ? (allocation.size + cell_bytes - 1) / cell_bytes : 0;
    Record* cells = count != 0 ? new_table(count) : nullptr;
    const std::size_t split = shadow.cell_bytes / cell_bytes;
    for (std::size_t old = 0; old < shadow.cell_count; ++old) {
        const Cell cell = shadow.cell(old);
        if (cell.first() < *shadow.stale_before) continue;
        const RecordSet& records = sets.load(shadow, cell);
        for (std::size_t index = old * split; index < std::min((old + 1) * split, count); ++index)
            sets.copy(shadow, {cells + index, &count}, records);
    }
    drop_cells(shadow);
    shadow.cells = cells;
    shadow.cell_count = count;
    shadow.cell_bytes = cell_bytes;
}

}  // namespace clinic::checks
