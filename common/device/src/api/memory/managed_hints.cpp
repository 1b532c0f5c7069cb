// Hints about managed memory change only speed. They are checked, and remembered for each allocation as a whole.
#include <algorithm>
#include <map>

#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/devices.hpp"
#include "streams/queue.hpp"

using namespace clinic::device;

namespace {

struct Hints {
    int read_mostly = 0;
    int preferred_location = cudaInvalidDeviceId;
    int accessed_by = cudaInvalidDeviceId;
    int last_prefetch = cudaInvalidDeviceId;
};

const Allocation& managed_range(const void* pointer, std::size_t size) {
    involve(address_of(pointer));
    const Allocation* allocation = find_allocation(address_of(pointer));
    require(allocation != nullptr && allocation->live && allocation->space == Space::Managed,
            "the pointer is not managed memory");
    if (size == 0 || !allocation->contains(address_of(pointer), size)) {
        refuse(cudaErrorInvalidValue, fmt::format("it names {} bytes of an allocation of {}", size, allocation->size));
    }
    return *allocation;
}

Hints& hints_for(const void* pointer, std::size_t size) {
    static std::map<std::uint64_t, Hints> by_serial;
    return by_serial[managed_range(pointer, size).serial];
}

int device_at(cudaMemLocation location, cudaError_t error) {
    require(location.type != cudaMemLocationTypeInvalid, "the location has no type");
    if (location.type != cudaMemLocationTypeDevice) return cudaCpuDeviceId;
    require_device(location.id, error);
    return location.id;
}

}  // namespace

cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location, unsigned flags,
                                 cudaStream_t stream) {
    return api("cudaMemPrefetchAsync", [&] {
        stream_of(stream);
        require(flags == 0, "its flags must be 0");
        hints_for(pointer, size).last_prefetch = device_at(location, cudaErrorInvalidDevice);
    });
}

cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location) {
    return api("cudaMemAdvise", [&] {
        Hints& hints = hints_for(pointer, size);
        switch (advice) {
            case cudaMemAdviseSetReadMostly: hints.read_mostly = 1; break;
            case cudaMemAdviseUnsetReadMostly: hints.read_mostly = 0; break;
            case cudaMemAdviseSetPreferredLocation:
                hints.preferred_location = device_at(location, cudaErrorInvalidValue);
                break;
            case cudaMemAdviseUnsetPreferredLocation: hints.preferred_location = cudaInvalidDeviceId; break;
            case cudaMemAdviseSetAccessedBy: hints.accessed_by = device_at(location, cudaErrorInvalidValue); break;
            case cudaMemAdviseUnsetAccessedBy: hints.accessed_by = cudaInvalidDeviceId; break;
            default: refuse(cudaErrorInvalidValue, "it does not know this advice");
        }
    });
}

cudaError_t cudaMemRangeGetAttribute(void* answer, size_t answer_size, cudaMemRangeAttribute attribute,
                                     const void* pointer, size_t size) {
    return api("cudaMemRangeGetAttribute", [&] {
        const Hints& hints = hints_for(pointer, size);
        int& first = output(static_cast<int*>(answer));
        require(answer_size != 0 && answer_size % sizeof(int) == 0, "its answer is a whole number of ints");
        std::fill_n(&first, answer_size / sizeof(int), cudaInvalidDeviceId);
        switch (attribute) {
            case cudaMemRangeAttributeReadMostly: first = hints.read_mostly; break;
            case cudaMemRangeAttributePreferredLocation: first = hints.preferred_location; break;
            case cudaMemRangeAttributeAccessedBy: first = hints.accessed_by; break;
            case cudaMemRangeAttributeLastPrefetchLocation: first = hints.last_prefetch; break;
            default: refuse(cudaErrorInvalidValue, "there is no such attribute");
        }
    });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size, unsigned flags) {
    return api("cudaStreamAttachMemAsync", [&] {
        const bool is_default_stream = stream_of(stream).kind == StreamKind::Legacy;
        require(flags != cudaMemAttachSingle || !is_default_stream, "memory cannot belong to the default stream alone");
        const Allocation& allocation = managed_range(pointer, 1);
        require(allocation.begin == address_of(pointer) && (size == 0 || size == allocation.size),
                "it attaches only a whole allocation");
    });
}
