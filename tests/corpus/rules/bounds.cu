#include <vector>

#include "cases.h"

__global__ void add(const int* a, const int* b, int* c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int left = a[i];  // out-of-bounds
    const int right = b[i];
    c[i] = left + right;
}
CASE(three_arrays_one_guard) { add<<<4, 32>>>(zeros(100), zeros(100), zeros(100), 128); }
CASE(guarded) { add<<<4, 32>>>(zeros(100), zeros(100), zeros(100), 100); }

__global__ void read_at(const int* in, int* out, long long index) { *out = in[index]; }  // out-of-bounds
CASE(before_the_start) { read_at<<<1, 1>>>(zeros(), zeros(), -1); }
// out-of-bounds: read_at
CASE(far_enough_for_another_allocation) { read_at<<<1, 1>>>(zeros(), zeros(), 4096 + 512); }
// out-of-bounds: read_at
CASE(unsigned_index_below_zero) { read_at<<<1, 1>>>(zeros(), zeros(), 0xffffffffu); }
// out-of-bounds: read_at
CASE(null_pointer) { read_at<<<1, 1>>>(nullptr, zeros(), 3); }
CASE(last_element) { read_at<<<1, 1>>>(zeros(), zeros(), 4095); }

__device__ void clear(int* values, int count) {
    for (int i = 0; i < count; ++i) values[i] = 0;  // out-of-bounds
}
__global__ void two_shared(int count) {
    __shared__ int first[8], second[8];
    clear(first, count);
    clear(second, 8);
}
__global__ void two_locals(int count) {
    int first[8], second[8];
    clear(first, count);
    clear(second, 8);
}
__global__ void on_heap(int count) {
    int* values = new int[8];
    clear(values, count);
    delete[] values;
}
__global__ void dynamic(int count) {
    extern __shared__ int values[];
    clear(values, count);
}
__device__ int table[8];
__global__ void in_variable(int count) { clear(table, count); }
CASE(one_shared_array_into_the_next) { two_shared<<<1, 1>>>(9); }
// out-of-bounds: clear
CASE(local_array_through_a_pointer) { two_locals<<<1, 1>>>(9); }
// out-of-bounds: clear
CASE(device_heap) { on_heap<<<1, 1>>>(9); }
// out-of-bounds: clear
CASE(dynamic_shared_in_elements) { dynamic<<<1, 1, 8>>>(8); }
// out-of-bounds: clear
CASE(dynamic_shared_not_given) { dynamic<<<1, 1>>>(8); }
// out-of-bounds: clear
CASE(device_variable) { in_variable<<<1, 1>>>(9); }
CASE(all_of_each_kind_of_array) {
    two_shared<<<1, 1>>>(8);
    two_locals<<<1, 64>>>(8);
    on_heap<<<1, 64>>>(8);
    dynamic<<<1, 1, 32>>>(8);
    in_variable<<<1, 1>>>(8);
}

__constant__ int weights[4];
__global__ void weigh(int* out) { out[threadIdx.x] = weights[threadIdx.x]; }  // out-of-bounds
CASE(constant_array) { weigh<<<1, 5>>>(zeros()); }
CASE(all_of_a_constant_array) { weigh<<<1, 4>>>(zeros()); }

__global__ void tile_row(int column) {
    __shared__ int tile[4][4];
    tile[1][column] = 1;  // out-of-bounds
}
CASE(one_row_into_the_next) { tile_row<<<1, 1>>>(4); }

__global__ void addresses_only(int* out) {
    __shared__ int tile[4][4];
    tile[0][threadIdx.x] = 1;
    __syncthreads();
    const int* beyond = &tile[threadIdx.x][2];
    if (threadIdx.x < 4) out[threadIdx.x] = *beyond;
}
CASE(table_as_one_row_and_unused_addresses) { addresses_only<<<1, 16>>>(zeros()); }

struct Bins {
    int low[4], high[4];
};
__global__ void member(Bins* bins, int index) { bins->low[index] = 1; }  // out-of-bounds
CASE(one_member_into_the_next) { member<<<1, 1>>>(zeros<Bins>(), 4); }

__global__ void last_member(Bins* bins, int index) { bins->high[index] = 1; }  // out-of-bounds
CASE(last_member_into_the_next_element) { last_member<<<1, 1>>>(zeros<Bins>(), 4); }
CASE(all_of_the_last_member) { last_member<<<1, 1>>>(zeros<Bins>(), 3); }

__global__ void count_in_member(Bins* bins, int index) { atomicAdd(&bins->low[index], 1); }  // out-of-bounds
CASE(atomic_beyond_a_member) { count_in_member<<<1, 1>>>(zeros<Bins>(), 5); }
CASE(atomic_in_a_member) { count_in_member<<<1, 1>>>(zeros<Bins>(), 3); }

__global__ void mask_with_member(Bins* bins, int index) {
    bins->high[0] = index & bins->low[index];  // out-of-bounds
}
CASE(member_after_the_operator_and) { mask_with_member<<<1, 1>>>(zeros<Bins>(), 5); }

struct Message {
    int length, words[1];
};
__global__ void fill_message(Message* message) { message->words[threadIdx.x] = 1; }
CASE(last_member_of_any_length) { fill_message<<<1, 16>>>(zeros<Message>()); }

__global__ void rows(int* image, size_t stride) { image[blockIdx.x * stride + threadIdx.x] = 1; }  // out-of-bounds
void launch_rows(bool dense) {
    int* image;
    size_t pitch;
    cudaMallocPitch(&image, &pitch, 10 * sizeof(int), 4);
    cudaMemset(image, 0, pitch * 4);
    rows<<<4, 10>>>(image, dense ? 10 : pitch / sizeof(int));
}
CASE(row_padding) { launch_rows(true); }
CASE(pitched_rows) { launch_rows(false); }

int global_buffer[8];
void download(void* to, size_t bytes) { cudaMemcpy(to, zeros(), bytes, cudaMemcpyDeviceToHost); }  // copy-out-of-bounds
CASE(past_a_global) { download(global_buffer, 33); }
// copy-out-of-bounds: download
CASE(past_a_stack_array) {
    int local[8];
    download(local + 1, 32);
}
// copy-out-of-bounds: download
CASE(past_a_vector) { download(std::vector<int>(8).data(), 36); }
// copy-out-of-bounds: download
CASE(past_malloc) { download(malloc(30), 32); }
// copy-out-of-bounds: download
CASE(into_the_pointer_itself) {
    int* pointer = new int[8];
    download(&pointer, 32);
}
CASE(all_of_each_kind_of_host_buffer) {
    int local[2][4], length = 8;
    int variable[length];
    struct {
        int a, b;
    } pair;
    download(global_buffer, 32);
    download(local[0], 32);
    download(variable, 32);
    download(&pair.a, 8);
    download(std::vector<int>(8).data() + 4, 16);
    download(realloc(malloc(4), 32), 32);
}
CASE(past_a_device_buffer) {
    int local[8] = {};
    cudaMemcpy(zeros(4), local, sizeof local, cudaMemcpyHostToDevice);  // copy-out-of-bounds
}
CASE(memset_past_a_device_buffer) { cudaMemset(zeros(4), 0, 17); }                         // copy-out-of-bounds
CASE(past_a_symbol) { cudaMemcpyToSymbol(weights, global_buffer, sizeof global_buffer); }  // copy-out-of-bounds

typedef int Eight[8];
__global__ void named_array(int count) {
    Eight values;
    clear(values, count);
}
__global__ void array_and_pointer(int count) {
    int values[8], *start = values, other = count;
    clear(start, other);
}
// out-of-bounds: clear
CASE(local_array_by_a_typedef) { named_array<<<1, 1>>>(9); }
// out-of-bounds: clear
CASE(local_array_declared_with_its_pointer) { array_and_pointer<<<1, 1>>>(9); }
CASE(both_in_bounds) {
    named_array<<<1, 1>>>(8);
    array_and_pointer<<<1, 1>>>(8);
}
