// malloc and free in device code.
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"

namespace clinic::device {
namespace {

std::size_t heap_bytes_in_use = 0;

std::size_t heap_bytes_of(std::size_t size) {
    constexpr std::size_t kChunkOverhead = 16;
    return round_up(size, kChunkOverhead) + kChunkOverhead;
}

}  // namespace

void* heap_allocate(std::size_t size) {
    heap_was_used = true;
    if (size > heap_limit_bytes || heap_bytes_in_use + heap_bytes_of(size) > heap_limit_bytes) return nullptr;
    Allocation* allocation = allocate(Space::Heap, size);
    if (allocation == nullptr) return nullptr;
    heap_bytes_in_use += heap_bytes_of(size);
    return pointer_to(allocation->begin);
}

void heap_free(Address address) {
    const std::lock_guard lock(device_mutex());
    Allocation* allocation = find_allocation(address);
    const bool is_proper = running_thread != nullptr && allocation != nullptr && allocation->live &&
                           allocation->space == Space::Heap && allocation->begin == address;
    if (is_proper) {
        // To other threads, a free is a write.
        touch(allocation->begin, allocation->size, AccessKind::Write);
        heap_bytes_in_use -= heap_bytes_of(allocation->size);
        release(*allocation, CallStack::here());
    } else {
        events.refused({"free", CallStack::here(), {address}},
                       {.error = cudaSuccess, .objection = Objection::BadFree, .pointer = address});
    }
}

}  // namespace clinic::device

extern "C" void* __clinic_device_malloc(std::size_t size) { return clinic::device::heap_allocate(size); }

extern "C" void __clinic_device_free(clinic::device::Address address) {
    if (address != 0) clinic::device::heap_free(address);
}
