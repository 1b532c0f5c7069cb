// The runtime API for errors, memory, streams, events and launches.
#pragma once

#include "clinic_cuda/api/runtime_types.h"

CLINIC_C CLINIC_BOTH cudaError_t cudaGetLastError(void);
CLINIC_C CLINIC_BOTH cudaError_t cudaPeekAtLastError(void);
CLINIC_C CLINIC_BOTH const char* cudaGetErrorName(cudaError_t error);
CLINIC_C CLINIC_BOTH const char* cudaGetErrorString(cudaError_t error);

CLINIC_C CLINIC_BOTH cudaError_t cudaDeviceSynchronize(void);
CLINIC_C cudaError_t cudaDeviceReset(void);
CLINIC_C cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value);
CLINIC_C CLINIC_BOTH cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit);

CLINIC_C CLINIC_BOTH cudaError_t cudaMalloc(void** pointer, size_t size);
CLINIC_C cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height);
CLINIC_C cudaError_t cudaMalloc3D(cudaPitchedPtr* pointer, cudaExtent extent);
CLINIC_C cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned flags CLINIC_DEFAULT(cudaMemAttachGlobal));
CLINIC_C cudaError_t cudaMallocAsync(void** pointer, size_t size, cudaStream_t stream);
CLINIC_C cudaError_t cudaMallocHost(void** pointer, size_t size);
CLINIC_C cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned flags);
CLINIC_C CLINIC_BOTH cudaError_t cudaFree(void* pointer);
CLINIC_C cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream);
CLINIC_C cudaError_t cudaFreeHost(void* pointer);
CLINIC_C cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags);
CLINIC_C cudaError_t cudaHostUnregister(void* pointer);
CLINIC_C cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags);
CLINIC_C cudaError_t cudaHostGetFlags(unsigned* flags, void* host);
CLINIC_C cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer);
CLINIC_C cudaError_t cudaMemGetInfo(size_t* free, size_t* total);

CLINIC_C cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind,
                                                 cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                                  cudaMemcpyKind kind);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch,
                                                   size_t width, size_t height, cudaMemcpyKind kind,
                                                   cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy,
                                                   cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemset(void* dst, int value, size_t count);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemsetAsync(void* dst, int value, size_t count,
                                                 cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemset2D(void* dst, size_t pitch, int value, size_t width, size_t height);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemset2DAsync(void* dst, size_t pitch, int value, size_t width, size_t height,
                                                   cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemset3D(cudaPitchedPtr dst, int value, cudaExtent extent);
CLINIC_C CLINIC_BOTH cudaError_t cudaMemset3DAsync(cudaPitchedPtr dst, int value, cudaExtent extent,
                                                   cudaStream_t stream CLINIC_DEFAULT(nullptr));

CLINIC_C cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count,
                                        size_t offset CLINIC_DEFAULT(0),
                                        cudaMemcpyKind kind CLINIC_DEFAULT(cudaMemcpyHostToDevice));
CLINIC_C cudaError_t cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset CLINIC_DEFAULT(0),
                                          cudaMemcpyKind kind CLINIC_DEFAULT(cudaMemcpyDeviceToHost));
CLINIC_C cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count, size_t offset,
                                             cudaMemcpyKind kind, cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const void* symbol, size_t count, size_t offset,
                                               cudaMemcpyKind kind, cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol);
CLINIC_C cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol);

CLINIC_C cudaError_t cudaStreamCreate(cudaStream_t* stream);
CLINIC_C CLINIC_BOTH cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags);
CLINIC_C cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
CLINIC_C cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags);
CLINIC_C cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
CLINIC_C cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device);
CLINIC_C cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id);
CLINIC_C CLINIC_BOTH cudaError_t cudaStreamDestroy(cudaStream_t stream);
CLINIC_C cudaError_t cudaStreamSynchronize(cudaStream_t stream);
CLINIC_C cudaError_t cudaStreamQuery(cudaStream_t stream);
CLINIC_C CLINIC_BOTH cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                     unsigned flags CLINIC_DEFAULT(0));
CLINIC_C cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* user_data,
                                           unsigned flags);
CLINIC_C cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* user_data);
CLINIC_C cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode);
CLINIC_C cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph);
CLINIC_C cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status);
CLINIC_C cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode);

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(__CUDA_ARCH__)
// Tells the compiler that in this file the null stream is the calling thread's own.
static const char __clinic_per_thread __asm__("__clinic_per_thread") __attribute__((used)) = 1;
#endif

CLINIC_C cudaError_t cudaEventCreate(cudaEvent_t* event);
CLINIC_C CLINIC_BOTH cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags);
CLINIC_C CLINIC_BOTH cudaError_t cudaEventDestroy(cudaEvent_t event);
CLINIC_C CLINIC_BOTH cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream CLINIC_DEFAULT(nullptr));
CLINIC_C CLINIC_BOTH cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                                          cudaStream_t stream CLINIC_DEFAULT(nullptr),
                                                          unsigned flags CLINIC_DEFAULT(0));
CLINIC_C cudaError_t cudaEventQuery(cudaEvent_t event);
CLINIC_C cudaError_t cudaEventSynchronize(cudaEvent_t event);
CLINIC_C cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end);

CLINIC_C cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                                      cudaStream_t stream);
CLINIC_C cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                                 size_t shared_bytes, cudaStream_t stream);
CLINIC_C cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value);
CLINIC_C CLINIC_BOTH cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel);
