// cuRAND on the host.
#pragma once

#include "cuda_runtime.h"

#define CURAND_H_

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS = 0,
    CURAND_STATUS_VERSION_MISMATCH = 100,
    CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_TYPE_ERROR,
    CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE,
    CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE = 201,
    CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED,
    CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999,
} curandStatus_t;

typedef enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW,
    CURAND_RNG_PSEUDO_MRG32K3A = 121,
    CURAND_RNG_PSEUDO_MTGP32 = 141,
    CURAND_RNG_PSEUDO_MT19937,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
    CURAND_RNG_QUASI_DEFAULT = 200,
    CURAND_RNG_QUASI_SOBOL32,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
    CURAND_RNG_QUASI_SOBOL64,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL64,
} curandRngType_t;

typedef enum curandOrdering {
    CURAND_ORDERING_PSEUDO_BEST = 100,
    CURAND_ORDERING_PSEUDO_DEFAULT,
    CURAND_ORDERING_PSEUDO_SEEDED,
    CURAND_ORDERING_PSEUDO_LEGACY,
    CURAND_ORDERING_PSEUDO_DYNAMIC,
} curandOrdering_t;

typedef struct curandGenerator_st* curandGenerator_t;

CLINIC_C curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type);
CLINIC_C curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type);
CLINIC_C curandStatus_t curandDestroyGenerator(curandGenerator_t generator);
CLINIC_C curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream);
CLINIC_C curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed);
CLINIC_C curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset);
CLINIC_C curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order);
CLINIC_C curandStatus_t curandGenerateSeeds(curandGenerator_t generator);

CLINIC_C curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* out, size_t count);
CLINIC_C curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* out, size_t count, double mean);
CLINIC_C curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t count);
CLINIC_C curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                             float deviation);
CLINIC_C curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t count, float mean,
                                                float deviation);
CLINIC_C curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t count);
CLINIC_C curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t count, double mean,
                                                   double deviation);
CLINIC_C curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t count,
                                                      double mean, double deviation);
