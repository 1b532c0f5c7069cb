#include <cuda_runtime.h>

#include <cstdio>
#include <vector>

#include "histogram.h"

int main() {
    const int n = 1000;
    std::vector<unsigned char> values(n);
    for (int i = 0; i < n; ++i) values[i] = i * i % 251;
    std::vector<int> expected(BINS), counts(BINS);
    count_on_host(values.data(), n, expected.data());
    count_on_device(values.data(), n, counts.data());
    const bool right = cudaGetLastError() == cudaSuccess && counts == expected;
    std::puts(right ? "The counts are right." : "The counts are wrong.");
    return right ? 0 : 1;
}
