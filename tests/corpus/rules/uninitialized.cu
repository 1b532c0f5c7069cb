#include <vector>

#include "cases.h"

template <class T = int>
T* fresh(size_t count = 64) {
    T* memory;
    cudaMalloc(&memory, count * sizeof(T));
    return memory;
}

template <class T>
std::vector<T> downloaded(const T* device, size_t count) {
    std::vector<T> host(count);
    cudaMemcpy(host.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
    return host;
}

__global__ void twice(const int* in, int* out) { out[threadIdx.x] = 2 * in[threadIdx.x]; }  // uninitialized
CASE(never_uploaded) { twice<<<1, 64>>>(fresh(), fresh()); }
// uninitialized: twice
CASE(carried_by_a_device_copy) {
    int* copy = fresh();
    cudaMemcpy(copy, fresh(), 256, cudaMemcpyDeviceToDevice);
    twice<<<1, 64>>>(copy, fresh());
}
// uninitialized: twice
CASE(carried_to_the_host_and_back) {
    int* copy = fresh();
    cudaMemcpy(copy, downloaded(fresh(), 64).data(), 256, cudaMemcpyHostToDevice);
    twice<<<1, 64>>>(copy, fresh());
}
// uninitialized: twice
CASE(one_byte_short) {
    int* in = fresh();
    cudaMemset(in, 0, 255);
    twice<<<1, 64>>>(in, fresh());
}
// uninitialized: twice
CASE(fresh_managed_memory) {
    int* in;
    cudaMallocManaged(&in, 256);
    twice<<<1, 64>>>(in, fresh());
}
CASE(data_that_looks_like_the_pattern) {
    int* in = fresh();
    cudaMemset(in, 0xa5, 256);
    twice<<<1, 64>>>(in, fresh());
    printf("%d\n", downloaded(in, 64)[3]);
}
CASE(managed_memory_filled_by_libc) {
    int* in;
    cudaMallocManaged(&in, 256);
    if (fread(in, 1, 256, fopen("/dev/zero", "rb")) == 256) twice<<<1, 64>>>(in, fresh());
}

void print_element(int index) {
    int* out = fresh();
    twice<<<1, 32>>>(zeros(), out);
    const std::vector<int> host = downloaded(out, 64);
    const std::vector<int> copy = host;
    printf("%d\n", copy[index]);  // uninitialized
}
CASE(host_reads_the_unwritten_half) { print_element(32); }
CASE(host_reads_the_written_half) { print_element(31); }

CASE(host_overwrites_its_copy) {
    std::vector<int> host = downloaded(fresh(), 64);
    host[5] = 0xa5a5a5a5;
    printf("%d\n", host[5]);
}

__global__ void stale_shared(int* out, bool every_block) {
    __shared__ int count;
    if (blockIdx.x == 0 || every_block) count = 0;
    out[blockIdx.x] = atomicAdd(&count, 1);  // uninitialized
}
CASE(shared_memory_of_an_earlier_block) { stale_shared<<<2, 1>>>(zeros(), false); }
CASE(shared_memory_cleared_by_each_block) { stale_shared<<<2, 1>>>(zeros(), true); }

__global__ void local_counts(int* out, bool cleared) {
    int counts[4];
    int ones[4] = {1};
    for (int i = 0; cleared && i < 4; ++i) counts[i] = 0;
    out[threadIdx.x] = counts[2] + ones[3];  // uninitialized
}
CASE(local_array) { local_counts<<<1, 4>>>(zeros(), false); }
CASE(local_array_cleared) { local_counts<<<1, 4>>>(zeros(), true); }

struct Padded {
    char tag;
    double value;
};
struct alignas(8) SmallPadded {
    int value;
    char tag;
};
template <class T>
__global__ void set_members(T* items) {
    items[threadIdx.x].tag = 1;
    items[threadIdx.x].value = 2;
}
template <class T>
__global__ void copy_items(const T* in, T* out, int* sums) {
    __shared__ T stage[8];
    stage[threadIdx.x] = in[threadIdx.x];  // uninitialized
    const T item = stage[threadIdx.x];
    out[threadIdx.x] = item;
    sums[threadIdx.x] = item.tag + item.value;
}
template <class T>
void copy_padded(int set) {
    T *in = fresh<T>(), *out = fresh<T>();
    set_members<<<1, set>>>(in);
    copy_items<<<1, 8>>>(in, out, fresh());
    const T first = downloaded(out, 8)[0];
    printf("%d\n", first.tag);
}
CASE(unwritten_structure_used_through_a_local) { copy_padded<Padded>(7); }
CASE(padding) { copy_padded<Padded>(8); }
CASE(padding_of_a_small_structure) { copy_padded<SmallPadded>(8); }

__global__ void first_three(const float4* in, float* out, bool all_four) {
    const float4 value = *in;  // uninitialized
    *out = value.x + value.y + value.z + (all_four ? value.w : 0);
}
__global__ void set_three(float4* value) { value->x = value->y = value->z = 1; }
void use_vector(bool all_four) {
    float4* value = fresh<float4>();
    set_three<<<1, 1>>>(value);
    first_three<<<1, 1>>>(value, fresh<float>(), all_four);
}
CASE(unwritten_component_used) { use_vector(true); }
CASE(unwritten_component_unused) { use_vector(false); }

struct Flags {
    unsigned low : 3, high : 5;
};
__global__ void set_bits(Flags* flags) {
    flags->low = 1;
    flags->high = 2;
}
CASE(bit_fields) { set_bits<<<1, 1>>>(fresh<Flags>()); }

__global__ void exchange_into(int* slot) { atomicExch(slot, 1); }
CASE(atomic_that_only_stores) { exchange_into<<<1, 4>>>(fresh()); }

struct Range {
    int low, high;
};
__global__ void set_ranges(Range* ranges) { ranges[threadIdx.x] = {1, 2}; }
std::vector<Range> eight_ranges(int written) {
    Range* ranges = fresh<Range>(8);
    set_ranges<<<1, written>>>(ranges);
    return downloaded(ranges, 8);
}
void print_ranges(int written) {
    int seen = 0;
    for (Range range : eight_ranges(written)) {
        if (seen++ < written) printf("%d\n", range.high);
    }
}
CASE(host_copies_an_unwritten_structure) { print_ranges(7); }
CASE(host_takes_written_structures) { print_ranges(8); }
CASE(host_only_moves_unwritten_structures) {
    const std::vector<Range> ranges = eight_ranges(4);
    std::vector<Range> copy(8);
    for (int i = 0; i < 8; ++i) copy[i] = ranges[i];
    printf("%d\n", copy[3].high);
}

void print_text(size_t written) {
    char* text = fresh<char>();
    cudaMemcpy(text, "twenty-three characters", written, cudaMemcpyHostToDevice);
    char host[64] = {};
    cudaMemcpy(host, text, 48, cudaMemcpyDeviceToHost);
    printf("%f %.3s\n", 1.0, host);
    printf("%f %ld %s\n", 1.0, 2L, host);  // uninitialized
}
CASE(printed_text_that_stops_short) { print_text(10); }
CASE(printed_text_before_an_unwritten_tail) { print_text(24); }

__global__ void tests_for_truth(const Range* ranges, int* out) {
    const Range range = ranges[threadIdx.x];  // uninitialized
    out[threadIdx.x] = range.low != 0 ? 1 : 0;
}
CASE(unwritten_member_tested_for_truth) { tests_for_truth<<<1, 8>>>(fresh<Range>(8), zeros()); }

__global__ void sums_from_nothing(int* out, int first) {
    int sum;
    for (int i = first; i < 4; ++i) {
        if (i > 0) sum += i;  // uninitialized
        if (i == 0) sum = 0;
    }
    *out = sum;
}
CASE(sum_that_never_started) { sums_from_nothing<<<1, 1>>>(zeros(), 1); }
CASE(sum_that_starts_further_down) { sums_from_nothing<<<1, 1>>>(zeros(), 0); }

__global__ void largest(const float* in, float* out) {
    float3 best;
    for (int i = 0; i < 4; ++i) best.x = fmaxf(best.x, in[i]);  // uninitialized
    *out = best.x;
}
CASE(member_that_never_started) { largest<<<1, 1>>>(zeros<float>(), zeros<float>()); }

__global__ void broadcasts(int* out) {
    int value;
    if (threadIdx.x == 0) value = 7;
    out[threadIdx.x] = __shfl_sync(0xffffffff, value, 0);
}
CASE(unset_value_that_a_shuffle_ignores) { broadcasts<<<1, 32>>>(zeros()); }
