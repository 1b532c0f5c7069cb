// The atomic functions, each with its _block and _system forms.
#pragma once

#include "clinic_cuda/base/bits.h"
#include "vector_types.h"

#define CLINIC_SCOPED_ATOMIC(name, T, op, type, scope)                                                           \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE T name(T* address, T value) {                                        \
        return __clinic::from_bits<T>(__clinic_device_atomic(address, __clinic::to_bits(value), 0,               \
                                                             __clinic::AtomicOp::op, __clinic::AtomicType::type, \
                                                             __clinic::Scope::scope));                           \
    }
#define CLINIC_ATOMIC(op, T, type)                               \
    CLINIC_SCOPED_ATOMIC(atomic##op, T, op, type, Device)        \
    CLINIC_SCOPED_ATOMIC(atomic##op##_block, T, op, type, Block) \
    CLINIC_SCOPED_ATOMIC(atomic##op##_system, T, op, type, System)
#define CLINIC_INTEGER_ATOMIC(op)    \
    CLINIC_ATOMIC(op, int, I32)      \
    CLINIC_ATOMIC(op, unsigned, U32) \
    CLINIC_ATOMIC(op, unsigned long long, U64)

#define CLINIC_SCOPED_CAS(name, T, type, scope)                                                                    \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE T name(T* address, T compare, T value) {                               \
        return __clinic::from_bits<T>(__clinic_device_atomic(address, __clinic::to_bits(value),                    \
                                                             __clinic::to_bits(compare), __clinic::AtomicOp::Cas,  \
                                                             __clinic::AtomicType::type, __clinic::Scope::scope)); \
    }
#define CLINIC_CAS(T, type)                            \
    CLINIC_SCOPED_CAS(atomicCAS, T, type, Device)      \
    CLINIC_SCOPED_CAS(atomicCAS_block, T, type, Block) \
    CLINIC_SCOPED_CAS(atomicCAS_system, T, type, System)

CLINIC_INTEGER_ATOMIC(Add)
CLINIC_ATOMIC(Add, float, F32)
CLINIC_ATOMIC(Add, double, F64)
CLINIC_ATOMIC(Sub, int, I32)
CLINIC_ATOMIC(Sub, unsigned, U32)
CLINIC_INTEGER_ATOMIC(Exch)
CLINIC_ATOMIC(Exch, float, F32)
CLINIC_INTEGER_ATOMIC(Min)
CLINIC_ATOMIC(Min, long long, I64)
CLINIC_INTEGER_ATOMIC(Max)
CLINIC_ATOMIC(Max, long long, I64)
CLINIC_ATOMIC(Inc, unsigned, U32)
CLINIC_ATOMIC(Dec, unsigned, U32)
CLINIC_INTEGER_ATOMIC(And)
CLINIC_ATOMIC(And, long long, I64)
CLINIC_INTEGER_ATOMIC(Or)
CLINIC_ATOMIC(Or, long long, I64)
CLINIC_INTEGER_ATOMIC(Xor)
CLINIC_ATOMIC(Xor, long long, I64)
CLINIC_CAS(int, I32)
CLINIC_CAS(unsigned, U32)
CLINIC_CAS(unsigned long long, U64)
CLINIC_SCOPED_CAS(atomicCAS, unsigned short, U16, Device)

// A GPU adds each element of a vector on its own.
#define CLINIC_VECTOR_ADD(add)                                                                   \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE float2 add(float2* address, float2 value) {          \
        return {add(&address->x, value.x), add(&address->y, value.y)};                           \
    }                                                                                            \
    CLINIC_REPLACEABLE CLINIC_DEVICE_INLINE float4 add(float4* address, float4 value) {          \
        return {add(&address->x, value.x), add(&address->y, value.y), add(&address->z, value.z), \
                add(&address->w, value.w)};                                                      \
    }
CLINIC_VECTOR_ADD(atomicAdd)
CLINIC_VECTOR_ADD(atomicAdd_block)
CLINIC_VECTOR_ADD(atomicAdd_system)

#undef CLINIC_VECTOR_ADD
#undef CLINIC_SCOPED_ATOMIC
#undef CLINIC_ATOMIC
#undef CLINIC_INTEGER_ATOMIC
#undef CLINIC_SCOPED_CAS
#undef CLINIC_CAS
