#include <cuda/atomic>
#include <vector>

#include "cases.h"

__global__ void first(const int* in, int* out) { *out = *in; }  // wrong-memory-space
CASE(kernel_given_a_vector) { first<<<1, 1>>>(std::vector<int>(4).data(), zeros()); }
// wrong-memory-space: first
CASE(kernel_given_a_stack_array) {
    int local[4] = {};
    first<<<1, 1>>>(local, zeros());
    cudaDeviceSynchronize();
}
int host_global[4];
// wrong-memory-space: first
CASE(kernel_given_a_global) { first<<<1, 1>>>(host_global, zeros()); }
// wrong-memory-space: first
CASE(kernel_given_a_constant_table) {
    static const int table[4] = {1, 2, 3, 4};
    first<<<1, 1>>>(table, zeros());
}
CASE(kernel_given_pinned_and_registered_memory) {
    int* pinned;
    cudaMallocHost(&pinned, 16);
    *pinned = 1;
    first<<<1, 1>>>(pinned, zeros());
    cudaHostRegister(host_global, sizeof host_global, cudaHostRegisterMapped);
    first<<<1, 1>>>(host_global, zeros());
}

struct List {
    int* items;
};
__global__ void inner(const List* list, int* out) { *out = list->items[0]; }  // wrong-memory-space
void upload_list(int* items) {
    const List list{items};
    List* device = zeros<List>();
    cudaMemcpy(device, &list, sizeof list, cudaMemcpyHostToDevice);
    inner<<<1, 1>>>(device, zeros());
}
CASE(shallow_copy) { upload_list(new int[4]()); }
CASE(deep_copy) { upload_list(zeros()); }

__global__ void by_reference(int& out) { out = 1; }  // wrong-memory-space
CASE(reference_parameter) {
    int local = 0;
    by_reference<<<1, 1>>>(local);
    cudaDeviceSynchronize();
}

__device__ int device_table[4];
CASE(variable_passed_by_name) { first<<<1, 1>>>(device_table, zeros()); }  // wrong-memory-space
CASE(variable_written_by_the_host) { device_table[1] = 2; }                // wrong-memory-space
CASE(variable_passed_by_its_device_address) {
    int* address;
    cudaGetSymbolAddress((void**)&address, device_table);
    first<<<1, 1>>>(address, zeros());
}

CASE(host_writes_device_memory) { zeros()[2] = 1; }                                        // wrong-memory-space
CASE(host_memset_of_device_memory) { memset(zeros(), 0, 64); }                             // wrong-memory-space
CASE(swapped_direction) { cudaMemcpy(host_global, zeros(), 16, cudaMemcpyHostToDevice); }  // wrong-memory-space
CASE(direction_that_a_driver_forgives) {
    cudaMemcpy(zeros(), zeros(), 16, cudaMemcpyHostToDevice);  // wrong-memory-space
}
CASE(default_direction) {
    cudaMemcpy(host_global, zeros(), 16, cudaMemcpyDefault);
    cudaMemcpy(zeros(), host_global, 16, cudaMemcpyDefault);
}

__global__ void shares_local(int* out) {
    __shared__ int* common;
    int own = threadIdx.x;
    if (threadIdx.x == 0) common = &own;
    __syncthreads();
    out[threadIdx.x] = *common;  // wrong-memory-space
    __syncthreads();
}
CASE(another_threads_local) { shares_local<<<1, 2>>>(zeros()); }

__global__ void after_free(const int* in, int* out) { *out = *in; }  // use-after-free
CASE(kernel_after_free) {
    int* memory = zeros();
    cudaFree(memory);
    after_free<<<1, 1>>>(memory, zeros());
}
CASE(free_waits_for_the_kernel) {
    int* memory = zeros();
    after_free<<<1, 1>>>(memory, zeros());
    cudaFree(memory);
}
CASE(copy_after_free) {
    int* memory = zeros();
    cudaFree(memory);
    cudaMemcpy(host_global, memory, 16, cudaMemcpyDeviceToHost);  // use-after-free
}
CASE(pinned_after_free) {
    int* pinned;
    cudaMallocHost(&pinned, 16);
    cudaFreeHost(pinned);
    *pinned = 1;  // use-after-free
}

__device__ int* address_of(int& value) { return &value; }
__device__ int* dead_scalar() {
    int value = 1;
    return address_of(value);
}
__device__ int* dead_array() {
    int values[4] = {};
    return address_of(values[0]);
}
__device__ int sum_of(const int* values) { return values[0] + values[1]; }  // use-after-free
__global__ void uses_dead_array(int* out) { *out = sum_of(dead_array()); }
CASE(dead_local_array) { uses_dead_array<<<1, 1>>>(zeros()); }
__global__ void uses_dead_scalar(int* out) { *out = *dead_scalar(); }  // use-after-free
CASE(dead_local_scalar) { uses_dead_scalar<<<1, 1>>>(zeros()); }

__global__ void heap_twice(bool twice) {
    void* memory = malloc(8);
    free(memory);
    if (twice) free(memory);  // invalid-free
}
CASE(device_heap_freed_twice) { heap_twice<<<1, 4>>>(true); }
CASE(device_heap_freed_once) { heap_twice<<<1, 4>>>(false); }
CASE(free_of_device_memory) { free(zeros()); }            // invalid-free
CASE(cuda_free_of_host_memory) { cudaFree(malloc(8)); }   // invalid-free
CASE(cuda_free_of_the_middle) { cudaFree(zeros() + 1); }  // invalid-free
CASE(cuda_free_of_pinned_memory) {
    int* pinned;
    cudaMallocHost(&pinned, 16);
    cudaFree(pinned);  // invalid-free
}
CASE(many_allocations) {
    std::vector<int*> all;
    for (int i = 0; i < 3000; ++i) all.push_back(zeros(4));
    first<<<1, 1>>>(all.front(), all.back());
    for (int* memory : all) cudaFree(memory);
    for (int i = 0; i < 3000; ++i) cudaFree(zeros(4));
}

CASE(device_text_printed) { printf("%s", zeros<char>()); }  // wrong-memory-space
CASE(device_address_printed) { printf("%s %p", "at", zeros<char>()); }
CASE(device_memory_written_to_a_file) { fwrite(zeros(), 4, 8, tmpfile()); }  // wrong-memory-space

CASE(row_allocated_into_a_device_table) { cudaMalloc(zeros<int*>() + 1, 16); }  // wrong-memory-space
CASE(row_allocated_into_a_managed_table) {
    int** table;
    cudaMallocManaged(&table, 2 * sizeof *table);
    cudaMalloc(table + 1, 16);
    cudaFree(table[1]);
}

void upload_from_vector(int added) {
    std::vector<int> values(8);
    const int* start = values.data();
    values.resize(8 + added);
    cudaMemcpy(zeros(), start, 32, cudaMemcpyHostToDevice);  // use-after-free
}
CASE(copy_from_a_vector_that_moved) { upload_from_vector(100); }
CASE(copies_from_memory_that_is_used_again) {
    for (int round = 0; round < 100; ++round) {
        upload_from_vector(0);
        char* text = strdup("a library allocates these bytes");
        cudaMemcpy(zeros(), text, 32, cudaMemcpyHostToDevice);
        free(text);
    }
}

__global__ void prints(const char* text) { printf("%s %s\n", __func__, text); }  // wrong-memory-space
CASE(kernel_prints_a_host_string) {
    char text[] = "on the host";
    prints<<<1, 1>>>(text);
}
CASE(kernel_prints_a_device_string) { prints<<<1, 1>>>(zeros<char>()); }

struct Shape {
    int sides = 3;
    __host__ __device__ virtual int corners() const { return sides; }
};
__global__ void count_corners(Shape* shape, bool constructs) {
    if (constructs) new (shape) Shape;
    shape->sides = shape->corners();  // wrong-memory-space
}
__global__ void count_sides(Shape* shape) { shape->sides += 1; }
Shape* copied_shape() {
    Shape *shape = zeros<Shape>(), original;
    cudaMemcpy(shape, &original, sizeof original, cudaMemcpyHostToDevice);
    return shape;
}
CASE(virtual_call_on_a_copied_object) { count_corners<<<1, 1>>>(copied_shape(), false); }
// wrong-memory-space: count_corners
CASE(virtual_call_on_a_managed_object) {
    Shape* shape;
    cudaMallocManaged(&shape, sizeof *shape);
    count_corners<<<1, 1>>>(new (shape) Shape, false);
}
CASE(virtual_call_on_the_kernels_own_object) { count_corners<<<1, 1>>>(copied_shape(), true); }
CASE(only_the_data_of_a_copied_object) { count_sides<<<1, 1>>>(copied_shape()); }

__device__ int* kept_pointer;
CASE(allocation_into_a_device_variable) { cudaMalloc(&kept_pointer, 16); }  // wrong-memory-space

__global__ void keeps_shared() {
    __shared__ int tile[4];
    kept_pointer = tile;
}
__global__ void follows_kept() { *kept_pointer = 1; }  // wrong-memory-space
CASE(shared_memory_of_an_ended_kernel) {
    keeps_shared<<<1, 1>>>();
    follows_kept<<<1, 1>>>();
}

__global__ void counts_privately() {
    int count = 0;
    atomicAdd(&count, 1);  // wrong-memory-space
}
CASE(atomic_on_a_local) { counts_privately<<<1, 4>>>(); }
__global__ void has_private_atomic() {
    cuda::atomic<int> count;
    count = 0;
    assert(++count == 1);
}
CASE(library_atomic_on_a_local) { has_private_atomic<<<1, 4>>>(); }

__global__ void last_thread_frees(int* out, bool waits) {
    __shared__ int* values;
    if (threadIdx.x == 0) values = new int[4]();
    __syncthreads();
    out[threadIdx.x] = values[1];
    if (waits) __syncthreads();
    if (threadIdx.x == 63) delete[] values;  // race
}
CASE(freed_while_others_may_read) { last_thread_frees<<<1, 64>>>(zeros(), false); }
CASE(freed_after_a_barrier) { last_thread_frees<<<1, 64>>>(zeros(), true); }

__global__ void fetch(cudaTextureObject_t texture, float* out) {
    *out = tex1Dfetch<float>(texture, 0);  // api-error
}

cudaTextureObject_t texture_of_zeros() {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {zeros<float>(), cudaCreateChannelDesc<float>(), 64};
    const cudaTextureDesc sampling = {};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    return texture;
}

CASE(texture_destroyed_before_the_launch) {
    const cudaTextureObject_t texture = texture_of_zeros();
    cudaDestroyTextureObject(texture);
    fetch<<<1, 1>>>(texture, zeros<float>());
}

CASE(texture_destroyed_after_the_launch) {
    const cudaTextureObject_t texture = texture_of_zeros();
    fetch<<<1, 1>>>(texture, zeros<float>());
    cudaDestroyTextureObject(texture);
}
