#include <vector>

#include "cases.h"

__global__ void produce(int* out) { out[threadIdx.x] = threadIdx.x; }
__global__ void consume(const int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }

cudaStream_t new_stream(unsigned flags = cudaStreamDefault) {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, flags);
    return stream;
}

int* pinned() {
    int* memory;
    cudaMallocHost(&memory, 256);
    memset(memory, 0, 256);
    return memory;
}

void two_streams(cudaStream_t first, cudaStream_t second, bool event, int offset = 0) {
    int *data = zeros(), *out = zeros();
    cudaDeviceSynchronize();
    cudaEvent_t ready;
    cudaEventCreate(&ready);
    produce<<<1, 32, 0, first>>>(data);
    cudaEventRecord(ready, first);
    if (event) cudaStreamWaitEvent(second, ready);
    consume<<<1, 32, 0, second>>>(data + offset, out);  // missing-sync
    cudaStreamSynchronize(second);
}
CASE(two_streams) { two_streams(new_stream(), new_stream(), false); }
// missing-sync: two_streams
CASE(non_blocking_and_default) { two_streams(new_stream(cudaStreamNonBlocking), 0, false); }
// missing-sync: two_streams
CASE(default_and_non_blocking) { two_streams(0, new_stream(cudaStreamNonBlocking), false); }
CASE(event_between_streams) { two_streams(new_stream(), new_stream(), true); }
CASE(blocking_and_default) { two_streams(new_stream(), 0, false); }
CASE(separate_halves) { two_streams(new_stream(), new_stream(), false, 32); }

__global__ void count(int* total) { atomicAdd(total, 1); }
CASE(atomics_from_two_streams) {
    int* total = zeros();
    count<<<1, 32, 0, new_stream()>>>(total);
    count<<<1, 32, 0, new_stream()>>>(total);
}

void managed(bool waits, int index) {
    int* data;
    cudaMallocManaged(&data, 256);
    data[40] = 0;
    produce<<<1, 32>>>(data);
    if (waits) cudaDeviceSynchronize();
    printf("%d\n", data[index]);  // missing-sync
}
CASE(managed_read_too_early) { managed(false, 3); }
CASE(managed_read_after_a_wait) { managed(true, 3); }
CASE(managed_part_that_the_kernel_leaves) { managed(false, 40); }

void refill(int* staging, bool waits) {
    int* device = zeros();
    const cudaStream_t stream = new_stream();
    for (int chunk = 0; chunk < 3; ++chunk) {
        for (int i = 0; i < 32; ++i) staging[i] = chunk;  // missing-sync
        cudaMemcpyAsync(device + chunk * 32, staging, 128, cudaMemcpyHostToDevice, stream);
        if (waits) cudaStreamSynchronize(stream);
    }
}
CASE(pinned_staging_refilled) { refill(pinned(), false); }
CASE(pinned_staging_refilled_after_a_wait) { refill(pinned(), true); }
CASE(pageable_staging_refilled) { refill(new int[32], false); }

void download(int* host, bool right_stream) {
    const cudaStream_t stream = new_stream(), other = new_stream();
    cudaMemcpyAsync(host, zeros(), 128, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(right_stream ? stream : other);
    printf("%d\n", host[0]);  // missing-sync
}
CASE(wait_for_the_wrong_stream) { download(pinned(), false); }
CASE(wait_for_the_right_stream) { download(pinned(), true); }
CASE(download_to_pageable_memory) { download(new int[32], false); }

void print_first(void* data) { printf("%d\n", *static_cast<int*>(data)); }  // missing-sync
void callback(bool same_stream) {
    int* host = pinned();
    const cudaStream_t stream = new_stream();
    cudaMemcpyAsync(host, zeros(), 128, cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(same_stream ? stream : new_stream(), print_first, host);
}
CASE(host_function_in_another_stream) { callback(false); }
CASE(host_function_in_the_same_stream) { callback(true); }

void stream_ordered(bool use_in_order, bool free_in_order) {
    const cudaStream_t stream = new_stream(), other = new_stream();
    int* data;
    cudaMallocAsync(&data, 128, stream);
    if (use_in_order && !free_in_order) cudaStreamSynchronize(stream);
    produce<<<1, 32, 0, use_in_order ? stream : other>>>(data);  // missing-sync
    if (use_in_order) cudaFreeAsync(data, free_in_order ? stream : other);
}
CASE(used_before_its_allocation) { stream_ordered(false, true); }
// missing-sync: stream_ordered
CASE(freed_in_another_stream) { stream_ordered(true, false); }
CASE(stream_ordered_allocation) { stream_ordered(true, true); }

CASE(memset_is_asynchronous) {
    int* data = zeros();
    produce<<<1, 32, 0, new_stream(cudaStreamNonBlocking)>>>(data);  // missing-sync
}

CASE(event_recorded_too_early) {
    int* host = pinned();
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done);
    cudaMemcpyAsync(host, zeros(), 128, cudaMemcpyDeviceToHost);
    cudaEventSynchronize(done);
    printf("%d\n", host[0]);  // missing-sync
}

__global__ void signal(volatile int* flag) { *flag = 1; }
CASE(host_polls_a_mapped_flag) {
    volatile int* flag = pinned();
    signal<<<1, 1>>>(flag);
    while (*flag == 0) {
    }
}

CASE(double_buffering) {
    int *host[2] = {pinned(), pinned()}, *device[2] = {zeros(), zeros()}, *out = zeros();
    const cudaStream_t streams[2] = {new_stream(), new_stream()};
    for (int chunk = 0; chunk < 40; ++chunk) {
        const int side = chunk % 2;
        cudaStreamSynchronize(streams[side]);
        host[side][0] = chunk;
        cudaMemcpyAsync(device[side], host[side], 128, cudaMemcpyHostToDevice, streams[side]);
        consume<<<1, 32, 0, streams[side]>>>(device[side], out + chunk * 32);
    }
}

__global__ void greet() { printf("hello\n"); }
CASE(output_never_waited_for) {
    greet<<<1, 1>>>();  // missing-sync
    exit(0);
}
CASE(output_waited_for) { greet<<<1, 1>>>(); }

char* text_on_its_way(bool wait) {
    char* text = reinterpret_cast<char*>(pinned());
    cudaMemcpyAsync(text, zeros(), 16, cudaMemcpyDeviceToHost);
    if (wait) cudaStreamSynchronize(0);
    return text;
}
CASE(text_printed_too_early) { puts(text_on_its_way(false)); }                      // missing-sync
CASE(text_compared_too_early) { assert(strcmp(text_on_its_way(false), "") == 0); }  // missing-sync
CASE(file_written_too_early) { fwrite(text_on_its_way(false), 1, 16, tmpfile()); }  // missing-sync
CASE(text_used_after_a_wait) {
    const char* text = text_on_its_way(true);
    fwrite(text, 1, 16 + strlen(text), tmpfile());
}

CASE(vector_made_too_early) {
    const char* text = text_on_its_way(false);
    const std::vector<char> copy(text, text + 16);  // missing-sync
}

__global__ void wait_for(volatile int* flag) {
    while (*flag == 0) {
    }
}

CASE(host_opens_a_latch) {
    int* latch = pinned();
    wait_for<<<1, 1>>>(latch);
    *latch = 1;
}
