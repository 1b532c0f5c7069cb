// What the device says about itself.
#include "call.hpp"
#include "limits.hpp"
#include "streams/devices.hpp"

namespace clinic::device::attributes {
namespace {

#define CLINIC_ATTRIBUTE(name, number, value) constexpr int k##name = value;
#include "clinic_cuda/api/attributes.def"
#undef CLINIC_ATTRIBUTE

static_assert(kMultiProcessorCount == kMultiprocessors && kMaxThreadsPerBlock == kThreadsPerBlock &&
              kMaxSharedMemoryPerBlock == kSharedBytesPerBlock &&
              kMaxSharedMemoryPerBlockOptin == kSharedBytesPerBlockOptIn);

constexpr std::pair<cudaDeviceAttr, int> kValues[] = {
#define CLINIC_ATTRIBUTE(name, number, value) {cudaDevAttr##name, k##name},
#include "clinic_cuda/api/attributes.def"
#undef CLINIC_ATTRIBUTE
};

int value_of(cudaDeviceAttr wanted) {
    for (const auto& [attribute, value] : kValues) {
        if (attribute == wanted) return value;
    }
    refuse(cudaErrorInvalidValue, "there is no such attribute");
}

cudaDeviceProp as_properties() {
    return {
        .name = "Kernel Clinic simulated GPU",
        .major = kComputeCapabilityMajor,
        .minor = kComputeCapabilityMinor,
        .multiProcessorCount = kMultiProcessorCount,
        .warpSize = kWarpSize,
        .maxThreadsPerBlock = kMaxThreadsPerBlock,
        .maxThreadsDim = {kMaxBlockDimX, kMaxBlockDimY, kMaxBlockDimZ},
        .maxGridSize = {kMaxGridDimX, kMaxGridDimY, kMaxGridDimZ},
        .maxThreadsPerMultiProcessor = kMaxThreadsPerMultiProcessor,
        .maxBlocksPerMultiProcessor = kMaxBlocksPerMultiprocessor,
        .regsPerBlock = kMaxRegistersPerBlock,
        .regsPerMultiprocessor = kMaxRegistersPerMultiprocessor,
        .totalGlobalMem = options.memory_bytes,
        .totalConstMem = kTotalConstantMemory,
        .memPitch = kMaxPitch,
        .sharedMemPerBlock = kMaxSharedMemoryPerBlock,
        .sharedMemPerBlockOptin = kMaxSharedMemoryPerBlockOptin,
        .sharedMemPerMultiprocessor = kMaxSharedMemoryPerMultiprocessor,
        .reservedSharedMemPerBlock = kReservedSharedMemoryPerBlock,
        .memoryBusWidth = kGlobalMemoryBusWidth,
        .l2CacheSize = kL2CacheSize,
        .persistingL2CacheMaxSize = kMaxPersistingL2CacheSize,
        .accessPolicyMaxWindowSize = kMaxAccessPolicyWindowSize,
        .textureAlignment = kTextureAlignment,
        .texturePitchAlignment = kTexturePitchAlignment,
        .surfaceAlignment = kSurfaceAlignment,
        .maxTexture1D = kMaxTexture1DWidth,
        .maxTexture2D = {kMaxTexture2DWidth, kMaxTexture2DHeight},
        .maxTexture3D = {kMaxTexture3DWidth, kMaxTexture3DHeight, kMaxTexture3DDepth},
        .maxTexture3DAlt = {kMaxTexture3DWidthAlt, kMaxTexture3DHeightAlt, kMaxTexture3DDepthAlt},
        .maxTexture1DMipmap = kMaxTexture1DMipmappedWidth,
        .maxTexture2DMipmap = {kMaxTexture2DMipmappedWidth, kMaxTexture2DMipmappedHeight},
        .maxTexture2DLinear = {kMaxTexture2DLinearWidth, kMaxTexture2DLinearHeight, kMaxTexture2DLinearPitch},
        .maxTexture2DGather = {kMaxTexture2DGatherWidth, kMaxTexture2DGatherHeight},
        .maxTexture1DLayered = {kMaxTexture1DLayeredWidth, kMaxTexture1DLayeredLayers},
        .maxTexture2DLayered = {kMaxTexture2DLayeredWidth, kMaxTexture2DLayeredHeight, kMaxTexture2DLayeredLayers},
        .maxTextureCubemap = kMaxTextureCubemapWidth,
        .maxTextureCubemapLayered = {kMaxTextureCubemapLayeredWidth, kMaxTextureCubemapLayeredLayers},
        .maxSurface1D = kMaxSurface1DWidth,
        .maxSurface2D = {kMaxSurface2DWidth, kMaxSurface2DHeight},
        .maxSurface3D = {kMaxSurface3DWidth, kMaxSurface3DHeight, kMaxSurface3DDepth},
        .maxSurface1DLayered = {kMaxSurface1DLayeredWidth, kMaxSurface1DLayeredLayers},
        .maxSurface2DLayered = {kMaxSurface2DLayeredWidth, kMaxSurface2DLayeredHeight, kMaxSurface2DLayeredLayers},
        .maxSurfaceCubemap = kMaxSurfaceCubemapWidth,
        .maxSurfaceCubemapLayered = {kMaxSurfaceCubemapLayeredWidth, kMaxSurfaceCubemapLayeredLayers},
        .asyncEngineCount = kAsyncEngineCount,
        .concurrentKernels = kConcurrentKernels,
        .streamPrioritiesSupported = kStreamPrioritiesSupported,
        .cooperativeLaunch = kCooperativeLaunch,
        .computePreemptionSupported = kComputePreemptionSupported,
        .globalL1CacheSupported = kGlobalL1CacheSupported,
        .localL1CacheSupported = kLocalL1CacheSupported,
        .canMapHostMemory = kCanMapHostMemory,
        .unifiedAddressing = kUnifiedAddressing,
        .managedMemory = kManagedMemory,
        .concurrentManagedAccess = kConcurrentManagedAccess,
        .hostRegisterSupported = kHostRegisterSupported,
        .hostRegisterReadOnlySupported = kHostRegisterReadOnlySupported,
        .canUseHostPointerForRegisteredMem = kCanUseHostPointerForRegisteredMem,
        .memoryPoolsSupported = kMemoryPoolsSupported,
        .clockRate = kClockRate,
        .memoryClockRate = kMemoryClockRate,
        .deviceOverlap = kGpuOverlap,
        .maxTexture1DLinear = kMaxTexture1DLinearWidth,
        .singleToDoublePrecisionPerfRatio = kSingleToDoublePrecisionPerfRatio,
    };
}

}  // namespace
}  // namespace clinic::device::attributes

using namespace clinic::device;

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    const auto describe = [&] {
        require_device(device);
        output(properties) = attributes::as_properties();
        properties->pciBusID = device;
    };
    return api("cudaGetDeviceProperties", describe, AfterFailure::Works);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
    const auto describe = [&] {
        require_device(device);
        output(value) = attributes::value_of(attribute);
    };
    return api("cudaDeviceGetAttribute", describe, AfterFailure::Works);
}
