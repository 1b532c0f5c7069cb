// The default pool of cudaMallocAsync. Its settings change only speed, so they are only remembered.
#include <array>
#include <cstring>

#include "api/device/queries.hpp"

struct CUmemPoolHandle_st {
    std::array<std::uint64_t, 4> settings = {1, 1, 1, 0};
};

using namespace clinic::device;

namespace {

CUmemPoolHandle_st default_pool;

cudaError_t give_pool(const char* call, cudaMemPool_t* pool, int device) {
    return api(call, [&] {
        require_device(device);
        output(pool) = &default_pool;
    });
}

void require_pool(cudaMemPool_t pool) { require(pool == &default_pool, "it was not given a pool"); }

void* pool_setting(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void* value) {
    require_pool(pool);
    require(value != nullptr, "its value is a null pointer");
    require(attribute - 1U < pool->settings.size(), "there is no such attribute");
    return &pool->settings[attribute - 1];
}

std::size_t setting_bytes(cudaMemPoolAttr attribute) {
    return attribute == cudaMemPoolAttrReleaseThreshold ? sizeof(std::uint64_t) : sizeof(int);
}

}  // namespace

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
    return give_pool("cudaDeviceGetDefaultMemPool", pool, device);
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
    return give_pool("cudaDeviceGetMemPool", pool, device);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return api("cudaMemPoolSetAttribute",
               [&] { std::memcpy(pool_setting(pool, attribute, value), value, setting_bytes(attribute)); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
    return api("cudaMemPoolGetAttribute",
               [&] { std::memcpy(value, pool_setting(pool, attribute, value), setting_bytes(attribute)); });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t /*bytes_to_keep*/) {
    return api("cudaMemPoolTrimTo", [&] { require_pool(pool); });
}
