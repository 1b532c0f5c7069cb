// The user's allocations come from the device's heap in a kernel, and have their sizes noted on the host. `free` is
// replaced for the whole process, since a library may free what the user allocated.
#include <sys/mman.h>

#include <cstdlib>
#include <new>

#include "clinic/checks/checks.hpp"
#include "clinic/device/memory.hpp"
#include "clinic/device/threads.hpp"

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

bool is_in_kernel() { return clinic::device::running_thread != nullptr; }

}  // namespace

extern "C" {

void* __wrap_malloc(std::size_t size) {
    return is_in_kernel() ? clinic::device::heap_allocate(size)
                          : noted(std::malloc(size), size, __builtin_return_address(0));
}

void* __wrap__Znwm(std::size_t size) {
    return is_in_kernel() ? clinic::device::heap_allocate(size)
                          : noted(operator new(size), size, __builtin_return_address(0));
}

void* __wrap__Znam(std::size_t size) __attribute__((alias("__wrap__Znwm")));

void* __wrap_calloc(std::size_t count, std::size_t size) {
    return noted(std::calloc(count, size), count * size, __builtin_return_address(0));
}

void* __wrap_realloc(void* memory, std::size_t size) {
    return noted(std::realloc(memory, size), size, __builtin_return_address(0));
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t size) {
    return noted(std::aligned_alloc(alignment, size), size, __builtin_return_address(0));
}

int __wrap_posix_memalign(void** memory, std::size_t alignment, std::size_t size) {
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
