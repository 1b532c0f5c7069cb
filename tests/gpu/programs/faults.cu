// One fault for each kind of record that compute-sanitizer writes. The argument chooses it.
#include <cassert>
#include <string>

__global__ void write_past_end(int* out) { out[threadIdx.x] = 1; }

__global__ void read_value(const int* in, int* out) { *out = *in; }

__global__ void overrun_shared(int* out) {
    extern __shared__ int cells[];
    cells[threadIdx.x * 4096] = 1;
    *out = cells[0];
}

__global__ void reverse(int* out) {
    __shared__ int stage[64];
    stage[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = stage[63 - threadIdx.x];
}

__global__ void sync_outside_mask() {
    if (threadIdx.x <= 16) __syncwarp(0xffff);
}

__global__ void insist(int value) { assert(value == 0); }

int main(int argc, char** argv) {
    const std::string fault = argc > 1 ? argv[1] : "";
    int host[64] = {};
    int* cells = nullptr;
    cudaMalloc(&cells, sizeof host);
    if (fault == "bounds") write_past_end<<<1, 66>>>(cells);
    if (fault == "misaligned") read_value<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(cells) + 1), cells);
    if (fault == "shared") overrun_shared<<<1, 2, 16>>>(cells);
    if (fault == "launch") write_past_end<<<1, 2000>>>(cells);
    if (fault == "copy") cudaMemcpy(cells, host, 2 * sizeof host, cudaMemcpyHostToDevice);
    if (fault == "race") reverse<<<1, 64>>>(cells);
    if (fault == "unwritten") read_value<<<1, 1>>>(cells + 1, cells);
    if (fault == "unwritten-copy") cudaMemcpy(host, cells, sizeof host, cudaMemcpyDeviceToHost);
    if (fault == "mask") sync_outside_mask<<<1, 32>>>();
    if (fault == "assert") insist<<<1, 1>>>(1);
    cudaDeviceSynchronize();
    if (fault != "leak") cudaFree(cells);
    if (fault == "double-free") cudaFree(cells);
    if (fault == "freed") write_past_end<<<1, 1>>>(cells);
    cudaDeviceSynchronize();
}
