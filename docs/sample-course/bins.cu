#include "histogram.h"

__device__ int bin_of(unsigned char value) { return value * BINS / 256; }
