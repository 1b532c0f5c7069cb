// Half-precision numbers.
#pragma once

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#define CLINIC_ONE __half
#define CLINIC_TWO __half2
#define CLINIC_ONE_RAW __half_raw
#define CLINIC_TWO_RAW __half2_raw
#define CLINIC_FORMAT __clinic::Narrow::Half
#define CLINIC_NAMED(before, after) before##half##after
#define CLINIC_NAMED_TWICE(before, between, after) before##half##between##half##after
#define CLINIC_PLURAL_TO_TWO __halves2half2
#include "clinic_cuda/numbers/narrow_float.inc"

using half = __half;
using half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
