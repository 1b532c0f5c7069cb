// The pools of cudaMallocAsync. They keep no memory here, so most of their settings are only remembered.
#include <array>
#include <cstring>
#include <deque>
#include <set>

#include "api/memory/stream_ordered.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

struct CUmemPoolHandle_st {
    int device = 0;
    bool is_default = false;
    unsigned peers = 0;  ///< Its memory ignores cudaDeviceEnablePeerAccess.
    std::array<std::uint64_t, cudaMemPoolAttrUsedMemHigh + 1> values = {0, 1, 1, 1};
};

using namespace clinic::device;

namespace {

/// Allocations outlive their pool's handle, and point to its peers.
std::deque<CUmemPoolHandle_st> all_pools;
std::set<cudaMemPool_t> open_pools;

struct DevicePools {
    cudaMemPool_t first = nullptr;
    cudaMemPool_t current = nullptr;
};

cudaMemPool_t new_pool(int device, bool is_default) {
    return *open_pools.insert(&all_pools.emplace_back(CUmemPoolHandle_st{device, is_default})).first;
}

DevicePools& pools_of(int device) {
    static std::array<DevicePools, kMostDevices> by_device;
    require_device(device);
    DevicePools& pools = by_device[device];
    if (pools.first == nullptr) pools.first = new_pool(device, true);
    if (!open_pools.contains(pools.current)) pools.current = pools.first;
    return pools;
}

CUmemPoolHandle_st& pool_of(cudaMemPool_t handle) {
    require(open_pools.contains(handle), "it was not given a pool");
    return *handle;
}

std::uint64_t& pool_value(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void* value) {
    require(value != nullptr, "its value is a null pointer");
    require(attribute - 1U < cudaMemPoolAttrUsedMemHigh, "there is no such attribute");
    return pool_of(pool).values[attribute];
}

std::size_t value_bytes(cudaMemPoolAttr attribute) {
    return attribute >= cudaMemPoolAttrReleaseThreshold ? sizeof(std::uint64_t) : sizeof(int);
}

void set_bytes_in_use(CUmemPoolHandle_st& pool, std::uint64_t bytes) {
    for (const auto current : {cudaMemPoolAttrReservedMemCurrent, cudaMemPoolAttrUsedMemCurrent}) {
        pool.values[current] = bytes;
        pool.values[current + 1] = std::max(pool.values[current + 1], bytes);
    }
}

void allocate_in_stream(void** pointer, const char* call, std::size_t size, CUmemPoolHandle_st& pool, Stream& stream) {
    if (!stream.capture) forbid_during_capture();
    const Action action = prepare_allocation(pointer, call, size, pool.device, stream.capture != nullptr);
    if (size != 0) find_allocation(address_of(*pointer))->peers = &pool.peers;
    enqueue(stream, action);
}

}  // namespace

cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream) {
    return api("cudaMallocAsync", [&] {
        Stream& target = stream_of(stream);
        allocate_in_stream(pointer, "cudaMallocAsync", size, *pools_of(target.device).current, target);
    });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
    return api("cudaMallocFromPoolAsync",
               [&] { allocate_in_stream(pointer, "cudaMallocFromPoolAsync", size, pool_of(pool), stream_of(stream)); });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
    return api("cudaMemPoolCreate", [&] {
        require(properties != nullptr && properties->allocType == cudaMemAllocationTypePinned,
                "its allocType must be cudaMemAllocationTypePinned");
        require(properties->location.type != cudaMemLocationTypeInvalid, "its location has no type");
        if (properties->location.type != cudaMemLocationTypeDevice) __clinic_unsupported("a pool of host memory");
        require_device(properties->location.id, cudaErrorInvalidValue);
        output(pool) = new_pool(properties->location.id, false);
    });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return api("cudaMemPoolDestroy", [&] {
        require(!pool_of(pool).is_default, "a device's default pool cannot be destroyed");
        open_pools.erase(pool);
    });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
    return api("cudaDeviceGetDefaultMemPool", [&] { output(pool) = pools_of(device).first; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
    return api("cudaDeviceGetMemPool", [&] { output(pool) = pools_of(device).current; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return api("cudaDeviceSetMemPool", [&] {
        require(pool_of(pool).device == device, "its pool belongs to another device");
        pools_of(device).current = pool;
    });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return api("cudaMemPoolSetAttribute",
               [&] { std::memcpy(&pool_value(pool, attribute, value), value, value_bytes(attribute)); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return api("cudaMemPoolGetAttribute", [&] {
        const std::uint64_t& wanted = pool_value(pool, attribute, value);
        std::uint64_t bytes = 0;
        for (const Allocation* allocation : live_allocations()) {
            if (allocation->peers == &pool->peers && !is_given_back(*allocation)) bytes += allocation->size;
        }
        set_bytes_in_use(*pool, bytes);
        std::memcpy(value, &wanted, value_bytes(attribute));
    });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* list, size_t count) {
    return api("cudaMemPoolSetAccess", [&] {
        require(list != nullptr || count == 0, "its list is a null pointer");
        unsigned& peers = pool_of(pool).peers;
        for (const auto& [location, flags] : std::span(list, count)) {
            require_device(location.id);
            require(location.id != pool->device || flags == cudaMemAccessFlagsProtReadWrite,
                    "a pool's own device cannot lose its access", cudaErrorInvalidDevice);
            peers = flags != cudaMemAccessFlagsProtNone ? peers | 1U << location.id : peers & ~(1U << location.id);
        }
    });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool, cudaMemLocation* location) {
    return api("cudaMemPoolGetAccess", [&] {
        require(location != nullptr, "its location is a null pointer");
        require_device(location->id);
        const bool may_use = location->id == pool_of(pool).device || (pool->peers >> location->id & 1) != 0;
        output(flags) = may_use ? cudaMemAccessFlagsProtReadWrite : cudaMemAccessFlagsProtNone;
    });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes_to_keep*/) {
    return api("cudaMemPoolTrimTo", [&] { pool_of(pool); });
}
