// The host's allocations have their sizes noted. `free` is replaced for the whole process, since a library may free
// what the user allocated.
#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "clinic/checks/checks.hpp"
#include "clinic/device/memory.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and glibc chose these names.

extern "C" void __libc_free(void* memory);
extern "C" void* __libc_realloc(void* memory, std::size_t size);

namespace {

using clinic::device::address_of;

/// Filling a large input would otherwise take a fault for every small page.
void ask_for_huge_pages(void* memory, std::size_t size) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    if (memory == nullptr || size < 2 * kHugePage) return;
    const std::size_t skipped = -address_of(memory) % kHugePage;
    madvise(static_cast<char*>(memory) + skipped, (size - skipped) / kHugePage * kHugePage, MADV_HUGEPAGE);
}

void* noted(void* memory, std::size_t size, void* caller) {
    ask_for_huge_pages(memory, size);
    clinic::checks::note_host_allocation(address_of(memory), size, address_of(caller));
    return memory;
}

}  // namespace

extern "C" {

void* __clinic_host_malloc(std::size_t size) { return noted(std::malloc(size), size, __builtin_return_address(0)); }

void* __clinic_host__Znwm(std::size_t size) { return noted(operator new(size), size, __builtin_return_address(0)); }

void* __clinic_host__Znam(std::size_t size) __attribute__((alias("__clinic_host__Znwm")));

void* __clinic_host_calloc(std::size_t count, std::size_t size) {
    return noted(std::calloc(count, size), count * size, __builtin_return_address(0));
}

void* __clinic_host_realloc(void* memory, std::size_t size) {
    return noted(std::realloc(memory, size), size, __builtin_return_address(0));
}

void* __clinic_host_aligned_alloc(std::size_t alignment, std::size_t size) {
    return noted(std::aligned_alloc(alignment, size), size, __builtin_return_address(0));
}

int __clinic_host_posix_memalign(void** memory, std::size_t alignment, std::size_t size) {
    const int error = posix_memalign(memory, alignment, size);
    if (error == 0) noted(*memory, size, __builtin_return_address(0));
    return error;
}

void free(void* memory) noexcept {
    if (memory == nullptr) return;
    if (clinic::device::is_in_arena(address_of(memory))) return clinic::device::heap_free(address_of(memory));
    __libc_free(clinic::device::pointer_to(clinic::checks::hold_back_host_block(address_of(memory))));
}

void* realloc(void* memory, std::size_t size) noexcept {
    if (memory != nullptr) clinic::checks::note_host_free(address_of(memory));
    return __libc_realloc(memory, size);
}
}

// NOLINTEND(bugprone-reserved-identifier)
