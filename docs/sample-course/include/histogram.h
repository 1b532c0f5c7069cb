#pragma once

enum { BINS = 8 };

#ifdef __cplusplus
extern "C" {
#endif

void count_on_host(const unsigned char* values, int n, int* counts);
void count_on_device(const unsigned char* values, int n, int* counts);

#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
__device__ int bin_of(unsigned char value);
#endif
