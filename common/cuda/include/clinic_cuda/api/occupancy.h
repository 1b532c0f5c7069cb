// The occupancy calls that take a kernel by name, and the search for a block size.
#pragma once

#include "clinic_cuda/api/device_api.h"

template <class Kernel>
CLINIC_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                                        size_t shared_bytes) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads, shared_bytes);
}

template <class Kernel>
inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int threads,
                                                                          size_t shared_bytes, unsigned /*flags*/) {
    return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads, shared_bytes);
}

/// Finds the largest block size among those that put the most threads on a multiprocessor.
template <class Kernel, class SharedBytes>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int* grid, int* block, Kernel kernel,
                                                           SharedBytes shared_bytes_for, int limit = 0) {
    cudaFuncAttributes attributes;
    int multiprocessors = 0;
    if (grid == nullptr || block == nullptr) return cudaErrorInvalidValue;
    if (const cudaError_t error = ::cudaFuncGetAttributes(&attributes, (const void*)kernel)) return error;
    ::cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
    int most = 0;
    *grid = *block = 0;
    for (int threads = limit; threads > 0; threads = (threads - 1) / 32 * 32) {
        int blocks = 0;
        ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, (const void*)kernel, threads,
                                                        shared_bytes_for(threads));
        if (blocks * threads <= most) continue;
        most = blocks * threads;
        *grid = blocks * multiprocessors;
        *block = threads;
    }
    return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel, size_t shared_bytes = 0,
                                               int limit = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
        grid, block, kernel, [=](int) { return shared_bytes; }, limit);
}
