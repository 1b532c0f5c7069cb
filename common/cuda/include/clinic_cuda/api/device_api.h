// The runtime API for choosing and describing a device, occupancy, peers, and hints about managed memory.
#pragma once

#include "clinic_cuda/api/runtime_api.h"

typedef enum cudaDeviceAttr {
#define CLINIC_ATTRIBUTE(name, number, value) cudaDevAttr##name = number,
#include "clinic_cuda/api/attributes.def"
#undef CLINIC_ATTRIBUTE
} cudaDeviceAttr;

typedef enum cudaComputeMode {
    cudaComputeModeDefault,
    cudaComputeModeExclusive,
    cudaComputeModeProhibited,
    cudaComputeModeExclusiveProcess,
} cudaComputeMode;

typedef enum cudaMemRangeAttribute {
    cudaMemRangeAttributeReadMostly = 1,
    cudaMemRangeAttributePreferredLocation,
    cudaMemRangeAttributeAccessedBy,
    cudaMemRangeAttributeLastPrefetchLocation,
} cudaMemRangeAttribute;

typedef struct CUuuid_st {
    char bytes[16];
} cudaUUID_t;

typedef struct cudaDeviceProp {
    char name[256];
    cudaUUID_t uuid;
    int major, minor;
    int multiProcessorCount, warpSize;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int regsPerBlock, regsPerMultiprocessor;

    size_t totalGlobalMem, totalConstMem, memPitch;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor, reservedSharedMemPerBlock;
    int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;

    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
    int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture3DAlt[3];
    int maxTexture1DMipmap, maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
    int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface2D[2], maxSurface3D[3];
    int maxSurface1DLayered[2], maxSurface2DLayered[3], maxSurfaceCubemap, maxSurfaceCubemapLayered[2];

    int pciBusID, pciDeviceID, pciDomainID, isMultiGpuBoard, multiGpuBoardGroupID;
    int integrated, tccDriver, ECCEnabled, asyncEngineCount, concurrentKernels, streamPrioritiesSupported;
    int cooperativeLaunch, clusterLaunch, computePreemptionSupported, globalL1CacheSupported, localL1CacheSupported;
    int canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess, directManagedMemAccessFromHost;
    int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables, hostNativeAtomicSupported;
    int hostRegisterSupported, hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem;
    int memoryPoolsSupported, sparseCudaArraySupported, ipcEventSupported, gpuDirectRDMASupported;

    // CUDA 13 removed these, but most books print them.
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
    int maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
} cudaDeviceProp;

CLINIC_C CLINIC_BOTH cudaError_t cudaGetDeviceCount(int* count);
CLINIC_C CLINIC_BOTH cudaError_t cudaGetDevice(int* device);
CLINIC_C cudaError_t cudaSetDevice(int device);
CLINIC_C cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags);
CLINIC_C cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted);
CLINIC_C cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device);
CLINIC_C CLINIC_BOTH cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
CLINIC_C cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest);
CLINIC_C cudaError_t cudaDriverGetVersion(int* version);
CLINIC_C CLINIC_BOTH cudaError_t cudaRuntimeGetVersion(int* version);

CLINIC_C cudaError_t cudaSetDeviceFlags(unsigned flags);
CLINIC_C cudaError_t cudaGetDeviceFlags(unsigned* flags);
CLINIC_C cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference);
CLINIC_C CLINIC_BOTH cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference);
CLINIC_C cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig banks);
CLINIC_C cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks);
CLINIC_C cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache preference);
CLINIC_C cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig banks);

CLINIC_C CLINIC_BOTH cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                                               int threads, size_t shared_bytes);

typedef enum cudaDeviceP2PAttr {
    cudaDevP2PAttrPerformanceRank = 1,
    cudaDevP2PAttrAccessSupported,
    cudaDevP2PAttrNativeAtomicSupported,
    cudaDevP2PAttrCudaArrayAccessSupported,
    cudaDevP2PAttrOnlyPartialNativeAtomicSupported,
} cudaDeviceP2PAttr;

CLINIC_C cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to);
CLINIC_C cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer);
CLINIC_C cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
CLINIC_C cudaError_t cudaDeviceDisablePeerAccess(int peer);
CLINIC_C cudaError_t cudaMemcpyPeer(void* dst, int dst_device, const void* src, int src_device, size_t count);
CLINIC_C cudaError_t cudaMemcpyPeerAsync(void* dst, int dst_device, const void* src, int src_device, size_t count,
                                         cudaStream_t stream CLINIC_DEFAULT(nullptr));

CLINIC_C cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation location, unsigned flags,
                                          cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location);
CLINIC_C cudaError_t cudaMemRangeGetAttribute(void* answer, size_t answer_size, cudaMemRangeAttribute attribute,
                                              const void* pointer, size_t size);
CLINIC_C cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size CLINIC_DEFAULT(0),
                                              unsigned flags CLINIC_DEFAULT(cudaMemAttachSingle));
