#include <thread>

#include "cases.h"

__device__ int mark = 1;
__global__ void produce(int* out) { *out = 7; }
__global__ void add_to_mark(int amount) { mark += amount; }
__global__ void consume(const int* in, int* out) {
    *out = *in;  // wrong-memory-space
}

int* zeros_on(int device) {
    cudaSetDevice(device);
    int* memory = zeros();
    cudaDeviceSynchronize();
    return memory;
}

CASE(memory_of_another_device) {
    const int* in = zeros_on(0);
    consume<<<1, 1>>>(in, zeros_on(1));
}

CASE(memory_of_a_peer) {
    const int* in = zeros_on(0);
    int* out = zeros_on(1);
    cudaDeviceEnablePeerAccess(0, 0);
    consume<<<1, 1>>>(in, out);
}

// wrong-memory-space: consume
CASE(peer_access_the_wrong_way_round) {
    const int* in = zeros_on(0);
    cudaDeviceEnablePeerAccess(1, 0);
    consume<<<1, 1>>>(in, zeros_on(1));
}

// wrong-memory-space: consume
CASE(new_thread_starts_on_device_0) {
    int* memory = zeros_on(1);
    std::thread([&] { consume<<<1, 1>>>(memory, memory + 1), cudaDeviceSynchronize(); }).join();
}

CASE(stream_of_another_device) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    int* out = zeros_on(1);
    produce<<<1, 1, 0, stream>>>(out);  // api-error
}

CASE(event_of_another_device) {
    cudaEvent_t event;
    cudaEventCreate(&event);
    cudaSetDevice(1);
    cudaEventRecord(event);  // api-error
}

CASE(wait_for_the_wrong_device) {
    int* result;
    cudaMallocManaged(&result, sizeof(int));
    produce<<<1, 1>>>(result);
    cudaSetDevice(1);
    cudaDeviceSynchronize();
    *result = 0;  // missing-sync
}

void fetch_from_peer(bool waits) {
    int *to = zeros_on(1), *from = zeros_on(0);
    cudaEvent_t ready;
    cudaEventCreate(&ready);
    produce<<<1, 1>>>(from);
    cudaEventRecord(ready);
    cudaSetDevice(1);
    if (waits) cudaStreamWaitEvent(nullptr, ready);
    cudaMemcpyPeerAsync(to, 1, from, 0, sizeof(int));  // missing-sync
}
CASE(peer_copy_with_no_wait) { fetch_from_peer(false); }
CASE(peer_copy_after_an_event) { fetch_from_peer(true); }

CASE(plain_peer_copy_waits_for_both) {
    int *to = zeros_on(1), *from = zeros_on(0), seen = 0;
    produce<<<1, 1>>>(from);
    cudaMemcpyPeer(to, 1, from, 0, sizeof(int));
    cudaSetDevice(1);
    cudaMemcpy(&seen, to, sizeof seen, cudaMemcpyDeviceToHost);
    assert(seen == 7);
}

CASE(each_device_has_its_own_variables) {
    for (int device : {0, 1}) cudaSetDevice(device), add_to_mark<<<1, 1>>>(10 + device);
    for (int device : {0, 1}) {
        int seen = 0;
        cudaSetDevice(device);
        cudaMemcpyFromSymbol(&seen, mark, sizeof seen);
        assert(seen == 11 + device);
    }
}
