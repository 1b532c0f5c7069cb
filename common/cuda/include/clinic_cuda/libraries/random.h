// The generator behind both halves of cuRAND. Its numbers differ from a GPU's, and have the same distributions.
#pragma once

#include "clinic_cuda/base/linkage.h"

/// The key of one sequence of one seed. Any number of a sequence can be had directly from its position.
CLINIC_C CLINIC_BOTH unsigned long long __clinic_math_random_key(unsigned long long seed, unsigned long long sequence);
CLINIC_C CLINIC_BOTH unsigned long long __clinic_math_random_bits(unsigned long long key, unsigned long long position);

// Each makes one number from one draw of bits. The uniform ones exclude 0 and include 1.
CLINIC_C CLINIC_BOTH float __clinic_math_uniform_float(unsigned long long bits);
CLINIC_C CLINIC_BOTH double __clinic_math_uniform_double(unsigned long long bits);
CLINIC_C CLINIC_BOTH double __clinic_math_normal(unsigned long long bits);
CLINIC_C CLINIC_BOTH unsigned __clinic_math_poisson(unsigned long long bits, double mean);
