// Thrust and libcu++ must take the compiler for an ordinary one, or they ask for nvcc's built-in functions.
#pragma push_macro("__CUDACC__")
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDA_ARCH__")
#undef __CUDACC__
#undef __NVCC__
#undef __CUDA_ARCH__
