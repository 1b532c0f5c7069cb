// cudaMalloc, cudaFree and their kin.
#include "api/memory/allocating.hpp"

#include "api/memory/stream_ordered.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "limits.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

cudaError_t allocating_call(const char* call, void** result, Space space, std::size_t size, unsigned flags = 0,
                            bool flags_are_known = true) {
    return api(call, [&] {
        require(flags_are_known, "it does not know these flags");
        forbid_during_capture();
        if (Allocation* allocation = allocate_into(result, call, space, size)) allocation->flags = flags;
    });
}

std::size_t saturating_product(std::size_t a, std::size_t b) {
    std::size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? std::numeric_limits<std::size_t>::max() : product;
}

/// Gives the pitch.
std::size_t allocate_rows(void** result, const char* call, std::size_t row_bytes, std::size_t rows) {
    forbid_during_capture();
    const std::size_t pitch = rows == 0 ? 0 : std::max(round_up(row_bytes, kPitchAlignment), row_bytes);
    allocate_into(result, call, Space::Global, saturating_product(pitch, rows), pitch, row_bytes);
    return pitch;
}

cudaError_t freeing_call(const char* call, void* pointer, std::initializer_list<Space> spaces,
                         cudaError_t error = cudaErrorInvalidValue) {
    return api(call, [&] {
        if (pointer == nullptr) return;
        forbid_during_capture();
        Allocation& allocation = allocation_to_free(pointer, spaces, error);
        if (allocation.is_stream_ordered) return free_at_once(allocation);
        if (running_thread == nullptr) wait_for_all_work();
        refuse_after_failure();
        release(allocation, current_call()->stack);
    });
}

Allocation& page_locked_allocation(void* pointer) {
    Allocation* allocation = find_allocation(address_of(pointer));
    require(allocation != nullptr && allocation->live && allocation->host_may_touch(),
            "the pointer is not from cudaHostAlloc, cudaMallocHost or cudaHostRegister");
    return *allocation;
}

}  // namespace

Allocation* allocate_into(void** result, const char* call, Space space, std::size_t size, std::size_t pitch,
                          std::size_t row_bytes) {
    output(result) = nullptr;
    if (size == 0) return nullptr;
    Allocation* allocation = allocate(space, size, address_of(result), pitch, row_bytes);
    if (allocation == nullptr) {
        const bool was_negative = size > std::numeric_limits<std::size_t>::max() / 2;
        refuse({.error = cudaErrorMemoryAllocation,
                .reason = fmt::format("it asks for {} bytes, and the device has {} free", size,
                                      options.memory_bytes - device_bytes_in_use()),
                .advice = was_negative
                              ? "A size this large is a negative number in disguise: the arithmetic overflowed "
                                "an int, or used a variable that was never set."
                              : "",
                .objection = Objection::OutOfMemory});
    }
    allocation->made_by = call;
    *result = pointer_to(allocation->begin);
    return allocation;
}

Allocation& allocation_to_free(void* pointer, std::initializer_list<Space> spaces, cudaError_t error) {
    const Address address = address_of(pointer);
    involve(address);
    Allocation* allocation = find_allocation(address);
    if (allocation == nullptr || !allocation->live || allocation->begin != address || allocation->declared ||
        is_given_back(*allocation) || std::find(spaces.begin(), spaces.end(), allocation->space) == spaces.end()) {
        refuse({.error = error, .objection = Objection::BadFree, .pointer = address});
    }
    return *allocation;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaMalloc(void** pointer, size_t size) {
    return allocating_call("cudaMalloc", pointer, running_thread != nullptr ? Space::Heap : Space::Global, size);
}

cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags) {
    return allocating_call("cudaMallocManaged", pointer, Space::Managed, size, flags,
                           flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
}

cudaError_t cudaMallocHost(void** pointer, size_t size) {
    return allocating_call("cudaMallocHost", pointer, Space::Pinned, size);
}

cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags) {
    constexpr unsigned kKnown = cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined;
    return allocating_call("cudaHostAlloc", pointer, Space::Pinned, size, flags, (flags & ~kKnown) == 0);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    return api("cudaMallocPitch", [&] {
        size_t& result = output(pitch);
        result = allocate_rows(pointer, "cudaMallocPitch", width, height);
    });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent) {
    return api("cudaMalloc3D", [&] {
        output(pointer) = {nullptr, 0, extent.width, extent.height};
        pointer->pitch =
            allocate_rows(&pointer->ptr, "cudaMalloc3D", extent.width, saturating_product(extent.height, extent.depth));
    });
}

cudaError_t cudaFree(void* pointer) {
    if (running_thread != nullptr) return freeing_call("cudaFree", pointer, {Space::Heap});
    return freeing_call("cudaFree", pointer, {Space::Global, Space::Managed});
}

cudaError_t cudaFreeHost(void* pointer) { return freeing_call("cudaFreeHost", pointer, {Space::Pinned}); }

cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags) {
    return api("cudaHostRegister", [&] {
        constexpr unsigned kKnown =
            cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory | cudaHostRegisterReadOnly;
        const Address begin = address_of(pointer);
        require(pointer != nullptr && size != 0, "the range is empty");
        require((flags & ~kKnown) == 0, "it does not know these flags");
        forbid_during_capture();
        require(!is_in_arena(begin), "CUDA allocated this memory itself");
        const Allocation* neighbour = outside_allocation_before(begin + size - 1);
        require(neighbour == nullptr || neighbour->end() <= begin, "part of the range is registered already",
                cudaErrorHostMemoryAlreadyRegistered);
        adopt({.begin = begin,
               .size = size,
               .space = Space::Registered,
               .device = current_device().number,
               .flags = flags,
               .made_by = "cudaHostRegister",
               .made_at = current_call()->stack});
    });
}

cudaError_t cudaHostUnregister(void* pointer) {
    if (pointer == nullptr) return api("cudaHostUnregister", [] { require(false, "the pointer is null"); });
    const bool is_known = find_allocation(address_of(pointer)) != nullptr;
    return freeing_call("cudaHostUnregister", pointer, {Space::Registered},
                        is_known ? cudaErrorInvalidValue : cudaErrorHostMemoryNotRegistered);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
    return api("cudaHostGetDevicePointer", [&] {
        require(flags == 0, "its flags must be 0");
        require(page_locked_allocation(host).space != Space::Managed, "managed memory needs no mapping");
        output(device) = host;
    });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* host) {
    return api("cudaHostGetFlags", [&] {
        const Allocation& allocation = page_locked_allocation(host);
        output(flags) = (allocation.space == Space::Managed ? 0 : allocation.flags) | cudaHostAllocMapped;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return api("cudaPointerGetAttributes", [&] {
        const Allocation* allocation = find_allocation(address_of(pointer));
        void* same = pointer_to(address_of(pointer));
        if (allocation == nullptr || !allocation->live || !allocation->contains(address_of(pointer))) {
            output(attributes) = {cudaMemoryTypeUnregistered, cudaInvalidDeviceId, nullptr, same};
        } else if (!allocation->host_may_touch()) {
            output(attributes) = {cudaMemoryTypeDevice, allocation->device, same, nullptr};
        } else {
            const bool is_managed = allocation->space == Space::Managed;
            output(attributes) = {is_managed ? cudaMemoryTypeManaged : cudaMemoryTypeHost, allocation->device, same,
                                  same};
        }
    });
}
