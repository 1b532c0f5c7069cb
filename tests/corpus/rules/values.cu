// Local variables, unwritten values, arithmetic and printf.
#include "cases.h"

struct Pair {
    int first, second;
};
struct Record {
    int values[4];
    int count;
};

__device__ int pass_on(int value) { return value; }
__device__ __noinline__ Pair half_filled(int value) {
    Pair pair;
    pair.first = value;
    return pair;
}
__device__ int* address_of_local(int value) {
    int local = value;
    int* address = &local;
    return address;
}

__global__ void unset_sum(int* out, int n) {
    int sum;
    for (int i = 0; i < n; ++i) sum += i;  // uninitialized
    out[threadIdx.x] = pass_on(sum);
}
CASE(scalar_unset) { unset_sum<<<1, 32>>>(zeros(), 4); }

__global__ void set_on_one_path(int* out, bool sets) {
    int value;
    if (sets) value = 1;
    const int copy = pass_on(value);
    if (sets) out[threadIdx.x] = copy;
}
CASE(unset_value_thrown_away) { set_on_one_path<<<1, 32>>>(zeros(), false); }

__global__ void use_member(int* out, bool second) {
    const Pair pair = half_filled(1);
    const Pair copy = pair;
    if (!second) out[threadIdx.x] = copy.first;
    if (second) out[threadIdx.x] = copy.second;  // uninitialized
}
CASE(unset_member_used) { use_member<<<1, 32>>>(zeros(), true); }
CASE(unset_member_only_copied) { use_member<<<1, 32>>>(zeros(), false); }

__global__ void past_scalar(int* out, int at) {
    int value = 1;
    out[threadIdx.x] = (&value)[at];  // out-of-bounds
}
CASE(scalar_overrun) { past_scalar<<<1, 32>>>(zeros(), 1); }

__global__ void past_constant_table(int* out, int at) {
    const int table[3] = {1, 2, 3};
    out[threadIdx.x] = table[at];  // out-of-bounds
}
CASE(const_array_overrun) { past_constant_table<<<1, 32>>>(zeros(), 3); }
CASE(const_array_last) { past_constant_table<<<1, 32>>>(zeros(), 2); }

__global__ void past_inner_array(int* out, int at) {
    Record record{};
    record.values[at] = 1;  // out-of-bounds
    out[threadIdx.x] = record.count;
}
CASE(inner_array_overrun) { past_inner_array<<<1, 32>>>(zeros(), 4); }

__global__ void dangling(int* out) {
    out[threadIdx.x] = *address_of_local(1);  // use-after-free
}
CASE(local_of_returned_function) { dangling<<<1, 32>>>(zeros()); }

__global__ void out_of_scope(int* out) {
    int* kept;
    {
        int inner[2] = {1, 2};
        kept = inner;
    }
    out[threadIdx.x] = kept[1];  // use-after-free
}
CASE(local_of_closed_block) { out_of_scope<<<1, 32>>>(zeros()); }

__global__ void mean(int* out, int count, bool guarded) {
    const int quotient = 100 / count;  // undefined-arithmetic
    out[threadIdx.x] = guarded && count == 0 ? 0 : quotient;
}
CASE(division_by_zero) { mean<<<1, 32>>>(zeros(), 0, false); }
CASE(division_by_zero_thrown_away) { mean<<<1, 32>>>(zeros(), 0, true); }

__global__ void hash(int* out, int seed) { out[threadIdx.x] = seed * 1103515245 + 12345; }
CASE(overflow_on_purpose) { hash<<<1, 32>>>(zeros(), 99); }

__global__ void print_real(float value) {
    printf("%d\n", value);  // printf-format
}
CASE(float_printed_as_int) { print_real<<<1, 1>>>(1.5f); }

__global__ void print_too_few() {
    printf("%d %d\n", 1);  // printf-format
}
CASE(printf_lacks_an_argument) { print_too_few<<<1, 1>>>(); }
