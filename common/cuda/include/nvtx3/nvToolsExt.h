// Marks for a profiler's timeline. With no profiler they do nothing, here as on a GPU.
#pragma once

#include <stdint.h>

#include "clinic_cuda/base/linkage.h"

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };
enum { NVTX_PAYLOAD_UNKNOWN, NVTX_PAYLOAD_TYPE_UNSIGNED_INT64, NVTX_PAYLOAD_TYPE_INT64, NVTX_PAYLOAD_TYPE_DOUBLE };

typedef struct nvtxEventAttributes_t {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
    } payload;
    int32_t messageType;
    union {
        const char* ascii;
        const wchar_t* unicode;
    } message;
} nvtxEventAttributes_t;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#define CLINIC_NOTHING(Result, result, name, ...) \
    static inline Result nvtx##name(__VA_ARGS__) { return result; }
#define CLINIC_EACH_LABEL(Result, result, name)                                  \
    CLINIC_NOTHING(Result, result, name##A, const char* label)                   \
    CLINIC_NOTHING(Result, result, name##W, const wchar_t* label)                \
    CLINIC_NOTHING(Result, result, name##Ex, const nvtxEventAttributes_t* label) \
    CLINIC_NOTHING(Result, result, Domain##name##Ex, nvtxDomainHandle_t domain, const nvtxEventAttributes_t* label)
CLINIC_EACH_LABEL(void, , Mark)
CLINIC_EACH_LABEL(int, NVTX_NO_PUSH_POP_TRACKING, RangePush)
CLINIC_EACH_LABEL(nvtxRangeId_t, 0, RangeStart)
CLINIC_NOTHING(int, NVTX_NO_PUSH_POP_TRACKING, RangePop, void)
CLINIC_NOTHING(int, NVTX_NO_PUSH_POP_TRACKING, DomainRangePop, nvtxDomainHandle_t domain)
CLINIC_NOTHING(void, , RangeEnd, nvtxRangeId_t range)
CLINIC_NOTHING(void, , DomainRangeEnd, nvtxDomainHandle_t domain, nvtxRangeId_t range)
CLINIC_NOTHING(nvtxDomainHandle_t, NULL, DomainCreateA, const char* name)
CLINIC_NOTHING(void, , DomainDestroy, nvtxDomainHandle_t domain)
CLINIC_NOTHING(void, , NameCategoryA, uint32_t category, const char* name)
CLINIC_NOTHING(void, , NameOsThreadA, uint32_t thread, const char* name)
CLINIC_NOTHING(void, , NameCudaDeviceA, int device, const char* name)
CLINIC_NOTHING(void, , NameCudaStreamA, const void* stream, const char* name)
CLINIC_NOTHING(void, , NameCudaEventA, const void* event, const char* name)
#undef CLINIC_NOTHING
#undef CLINIC_EACH_LABEL
#pragma GCC diagnostic pop

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
