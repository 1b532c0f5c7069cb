// The host's allocations get red zones. `free` and `realloc` are replaced for the whole process, since a library may
// free what the user allocated.
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "clinic/device/host_heap.hpp"
#include "clinic/device/memory.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and glibc chose these names.

extern "C" void* __libc_realloc(void* memory, std::size_t size);

namespace {

using clinic::device::address_of;
using clinic::device::with_red_zone;

/// Filling a large input would otherwise take a fault for every small page.
void ask_for_huge_pages(void* memory, std::size_t size) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    if (memory == nullptr || size < 2 * kHugePage) return;
    const std::size_t skipped = -address_of(memory) % kHugePage;
    madvise(static_cast<char*>(memory) + skipped, (size - skipped) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

/// The first `fresh_bytes` are marked as never written.
void* adopted(void* memory, std::size_t size, std::size_t fresh_bytes, void* caller) {
    ask_for_huge_pages(memory, size);
    clinic::device::fill_with_fresh_words(address_of(memory), fresh_bytes);
    return clinic::device::adopt_host_block(memory, size, address_of(caller));
}

void* reallocated(void* memory, std::size_t size, void* caller) {
    const auto block = clinic::device::host_block_at(address_of(memory));
    if (!block) return __libc_realloc(memory, size);
    void* moved = size == 0 ? nullptr : adopted(std::malloc(with_red_zone(size)), size, size, caller);
    if (moved != nullptr) std::memcpy(moved, memory, std::min(size, block->size));
    if (moved != nullptr || size == 0) clinic::device::free_on_host(memory, address_of(caller));
    return moved;
}

}  // namespace

#define CLINIC_CALLER_CODE __builtin_return_address(0)

extern "C" {

void* __clinic_host_malloc(std::size_t size) {
    return adopted(std::malloc(with_red_zone(size)), size, size, CLINIC_CALLER_CODE);
}

void* __clinic_host__Znam(std::size_t size) {
    return adopted(operator new[](with_red_zone(size)), size, size, CLINIC_CALLER_CODE);
}

/// A large one is a container's, which sets its elements. Marking the start still shows a `reserve` taken for a
/// `resize`.
void* __clinic_host__Znwm(std::size_t size) {
    constexpr std::size_t kMarkedBytes = 65536;
    return adopted(operator new(with_red_zone(size)), size, std::min(size, kMarkedBytes), CLINIC_CALLER_CODE);
}

void* __clinic_host_calloc(std::size_t count, std::size_t size) {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) return std::calloc(count, size);
    return adopted(std::calloc(with_red_zone(bytes), 1), bytes, 0, CLINIC_CALLER_CODE);
}

void* __clinic_host_realloc(void* memory, std::size_t size) {
    if (memory != nullptr) return reallocated(memory, size, CLINIC_CALLER_CODE);
    return adopted(std::malloc(with_red_zone(size)), size, size, CLINIC_CALLER_CODE);
}

void* __clinic_host_aligned_alloc(std::size_t alignment, std::size_t size) {
    return adopted(std::aligned_alloc(alignment, with_red_zone(size)), size, size, CLINIC_CALLER_CODE);
}

int __clinic_host_posix_memalign(void** memory, std::size_t alignment, std::size_t size) {
    const int error = posix_memalign(memory, alignment, with_red_zone(size));
    if (error == 0) adopted(*memory, size, size, CLINIC_CALLER_CODE);
    return error;
}

void __clinic_fresh_host_variable(clinic::device::Address begin, std::size_t size) {
    clinic::device::fill_with_fresh_words(begin, size);
}

void free(void* memory) noexcept {
    if (memory == nullptr) return;
    if (clinic::device::is_in_arena(address_of(memory))) return clinic::device::heap_free(address_of(memory));
    clinic::device::free_on_host(memory, address_of(CLINIC_CALLER_CODE));
}

void* realloc(void* memory, std::size_t size) noexcept { return reallocated(memory, size, CLINIC_CALLER_CODE); }
}

// NOLINTEND(bugprone-reserved-identifier)
