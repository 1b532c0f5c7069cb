// Numbers with a float's exponent and a fraction of seven bits.
#pragma once

#include "cuda_fp16.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define CLINIC_ONE __nv_bfloat16
#define CLINIC_TWO __nv_bfloat162
#define CLINIC_ONE_RAW __nv_bfloat16_raw
#define CLINIC_TWO_RAW __nv_bfloat162_raw
#define CLINIC_FORMAT __clinic::Narrow::Bfloat16
#define CLINIC_NAMED(before, after) before##bfloat16##after
#define CLINIC_NAMED_TWICE(before, between, after) before##bfloat16##between##bfloat16##after
#define CLINIC_PLURAL_TO_TWO __halves2bfloat162
#include "clinic_cuda/numbers/narrow_float.inc"

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
