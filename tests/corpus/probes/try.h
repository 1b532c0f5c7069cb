// Prints a call, its result, and what it leaves as the last error.
#pragma once

#include <cstdio>

inline void report(const char* what, cudaError_t e) {
    cudaError_t last = cudaGetLastError();
    printf("%s -> %s", what, cudaGetErrorName(e));
    if (last != e) printf(", last error %s", cudaGetErrorName(last));
    printf("\n");
    fflush(stdout);
}
#define TRY(...) report(#__VA_ARGS__, (__VA_ARGS__))
#define SHOW(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
