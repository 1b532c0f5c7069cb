// Structures that go straight from memory into a call.
#include <cuda_fp16.h>

#include "cases.h"

struct Pair {
    float x, y;

    __device__ float dot(Pair other, float scale = 1) const { return scale * (x * other.x + y * other.y); }
    __device__ Pair operator-(Pair other) const { return {x - other.x, y - other.y}; }
};
struct Body {
    int id;
    Pair place;

    __device__ Body(Pair first) : id(0), place(first - first) {}
};
struct Wide {
    float values[10];
};
__device__ float length(Pair pair, float scale = 1) { return scale * (pair.x + pair.y); }
__device__ float first_of(Wide wide) { return wide.values[0]; }
__device__ float mixed(const Pair& kept, Pair copied) { return kept.x + copied.x; }
__device__ float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
__device__ float3 operator*(float a, float3 b) { return {a * b.x, a * b.y, a * b.z}; }
__device__ float3 operator-(float3 a) { return -1 * a; }

__global__ void plain(const Pair* pairs) { length(pairs[threadIdx.x]); }  // out-of-bounds
CASE(argument_past_the_end) { plain<<<1, 32>>>(zeros<Pair>(30)); }
CASE(arguments_in_bounds) { plain<<<1, 32>>>(zeros<Pair>(32)); }

__global__ void wide(const Wide* all) { first_of(*(all + threadIdx.x)); }  // out-of-bounds
CASE(large_argument) { wide<<<1, 32>>>(zeros<Wide>(30)); }

__global__ void member(const Body* bodies) { Pair{}.dot(bodies[threadIdx.x].place); }  // out-of-bounds
CASE(member_given_to_a_method) { member<<<1, 32>>>(zeros<Body>(30)); }

__global__ void constructed(const Pair* pairs) { const Body body(pairs[threadIdx.x]); }  // out-of-bounds
CASE(argument_of_a_constructor) { constructed<<<1, 32>>>(zeros<Pair>(30)); }

template <class T>
__global__ void sum(const T* a, const T* b, T* c) {
    c[threadIdx.x] = a[threadIdx.x] + 2 * b[threadIdx.x];  // out-of-bounds
}
CASE(left_operand) { sum<<<1, 32>>>(zeros<float3>(30), zeros<float3>(), zeros<float3>()); }
// out-of-bounds: sum
CASE(right_operand) { sum<<<1, 32>>>(zeros<float3>(), zeros<float3>(30), zeros<float3>()); }
CASE(same_line_with_scalars) { sum<<<1, 32>>>(zeros(), zeros(), zeros()); }

__global__ void negated(float* raw) { -reinterpret_cast<float3*>(raw)[threadIdx.x]; }  // out-of-bounds
CASE(only_operand) { negated<<<1, 32>>>(zeros<float>(90)); }

__global__ void cast(float* raw) { reinterpret_cast<float3*>(raw)[threadIdx.x] + float3{}; }  // out-of-bounds
CASE(left_operand_with_a_cast) { cast<<<1, 32>>>(zeros<float>(90)); }

__global__ void starred(const Pair* pairs, int index) {
    const Pair* pair = pairs + index;
    if (index >= 0) Pair{} - *pair++;  // out-of-bounds
}
CASE(operand_of_a_member_operator) { starred<<<1, 1>>>(zeros<Pair>(3), 3); }

__global__ void halves(const __half* in, float* out) {
    out[threadIdx.x] = __half2float(in[threadIdx.x]);  // uninitialized
}
CASE(unwritten_half) {
    __half* in;
    cudaMalloc(&in, 64);
    halves<<<1, 32>>>(in, zeros<float>());
}
CASE(written_halves) { halves<<<1, 32>>>(zeros<__half>(), zeros<float>()); }

__global__ void neighbours(bool waits) {
    __shared__ Pair tile[4][8];
    tile[threadIdx.y][threadIdx.x] = {1, 2};
    if (waits) __syncthreads();
    if (threadIdx.x > 0) length(tile[threadIdx.y][threadIdx.x - 1]);  // race
}
CASE(neighbour_passed_with_no_barrier) { neighbours<<<1, dim3(8, 4)>>>(false); }
CASE(neighbour_passed_after_a_barrier) { neighbours<<<1, dim3(8, 4)>>>(true); }

__device__ Pair centre;
__global__ void moves_centre() {
    if (threadIdx.x == 0) centre.y = 1;
    length(centre);  // race
}
CASE(device_variable_passed_while_it_changes) { moves_centre<<<1, 2>>>(); }

__global__ void by_reference(Pair* pairs) {
    if (threadIdx.x == 0) pairs[0].y = 1;
    mixed(pairs[0], pairs[1]);
}
CASE(reference_reads_only_what_is_used) { by_reference<<<1, 32>>>(zeros<Pair>()); }

__global__ void built_in_place(float* out) {
    Body* body = new Body(Pair{1, 2});
    *out = body->place.y;
    delete body;
}
CASE(member_that_a_call_initialises) { built_in_place<<<1, 1>>>(zeros<float>()); }
