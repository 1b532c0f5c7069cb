// The generator behind both halves of cuRAND. Its numbers differ from a GPU's, and have the same distributions.
#pragma once

#include "clinic_cuda/linkage.h"

/// The key of one sequence of one seed. Any number of a sequence can be had directly from its position.
CLINIC_C unsigned long long __clinic_random_key(unsigned long long seed, unsigned long long sequence);
CLINIC_C unsigned long long __clinic_random_bits(unsigned long long key, unsigned long long position);

// Each makes one number from one draw of bits. The uniform ones exclude 0 and include 1.
CLINIC_C float __clinic_uniform_float(unsigned long long bits);
CLINIC_C double __clinic_uniform_double(unsigned long long bits);
CLINIC_C double __clinic_normal(unsigned long long bits);
CLINIC_C unsigned __clinic_poisson(unsigned long long bits, double mean);
