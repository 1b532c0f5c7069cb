#include "histogram.h"

void count_on_host(const unsigned char* values, int n, int* counts) {
    for (int i = 0; i < n; ++i) ++counts[values[i] * BINS / 256];
}
