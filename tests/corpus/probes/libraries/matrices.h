// Small matrices in managed memory, whose products are exact in every type.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>

template <class T>
T* matrix(int count, int seed) {
    T* values;
    cudaMallocManaged(&values, count * sizeof(T));
    for (int i = 0; i < count; ++i) values[i] = T(float((i * seed + i / 3) % 5 - 2));
    return values;
}

/// Prints a call's status, the first values of its result, and a sum in which each value has its own weight.
template <class T>
void show(const char* name, int status, const T* values, int count) {
    cudaDeviceSynchronize();
    double sum = 0;
    for (int i = 0; i < count; ++i) sum += (i % 7 + 1) * double(float(values[i]));
    printf("%s: status %d,", name, status);
    for (int i = 0; i < 6; ++i) printf(" %.2f", float(values[i]) + 0.001);
    printf(", sum %.1f\n", sum);
}
