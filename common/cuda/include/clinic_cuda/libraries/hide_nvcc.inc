// Thrust and libcu++ must know that the compiler is Clang, or they ask for nvcc's built-in functions.
#include "cuda.h"
#pragma push_macro("__NVCC__")
#undef __NVCC__
