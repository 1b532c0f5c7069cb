// Probes which calls a capture forbids, in each mode and from each host thread, and what it may wait for.
#include <functional>
#include <thread>

#include "../try.h"

__global__ void increment(int* v) { ++*v; }

int* d;
cudaStream_t captured, other;
cudaEvent_t outside;

const char* short_name(cudaError_t error) { return cudaGetErrorName(error) + 4; }

// Prints the call's result, with a * where it spoiled the capture.
void in_each_mode(const char* name, const std::function<cudaError_t()>& call) {
    printf("%s\n", name);
    for (int elsewhere = 0; elsewhere < 2; ++elsewhere) {
        printf("  %s:", elsewhere ? "other thread" : "same thread");
        for (int mode = 0; mode < 3; ++mode) {
            cudaGraph_t graph;
            cudaError_t result;
            cudaStreamBeginCapture(captured, static_cast<cudaStreamCaptureMode>(mode));
            increment<<<1, 1, 0, captured>>>(d);
            if (elsewhere) {
                std::thread([&] { result = call(); }).join();
            } else {
                result = call();
            }
            printf(" %s%s", short_name(result), cudaStreamEndCapture(captured, &graph) == cudaSuccess ? "" : "*");
            cudaGetLastError();
            cudaDeviceSynchronize();
        }
        printf("\n");
    }
}
#define EACH(...) in_each_mode(#__VA_ARGS__, [&] { return __VA_ARGS__; })

cudaError_t allocate_in_mode(cudaStreamCaptureMode mode) {
    void* memory;
    cudaThreadExchangeStreamCaptureMode(&mode);
    const cudaError_t result = cudaMalloc(&memory, 4);
    cudaThreadExchangeStreamCaptureMode(&mode);
    return result;
}

int main() {
    int h = 0, taken = 0;
    void *memory, *spare[6], *pinned[6], *ordered[12];
    static char pages[6][4096];
    cudaStream_t made, blocking;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamCaptureStatus status;
    cudaMalloc(&d, sizeof h);
    cudaMemset(d, 0, sizeof h);
    cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    for (void*& each : spare) cudaMalloc(&each, 4);
    for (void*& each : pinned) cudaMallocHost(&each, 4);
    for (void*& each : ordered) cudaMallocAsync(&each, 4, other);
    cudaEventCreate(&outside);
    increment<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    cudaEventRecord(outside, other);
    cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
    increment<<<1, 1, 0, captured>>>(d);
    cudaStreamEndCapture(captured, &graph);
    cudaGraphInstantiate(&exec, graph);
    cudaDeviceSynchronize();

    EACH(cudaMalloc(&memory, 4));
    EACH(allocate_in_mode(cudaStreamCaptureModeThreadLocal));
    EACH(allocate_in_mode(cudaStreamCaptureModeRelaxed));
    EACH(cudaMallocManaged(&memory, 4));
    EACH(cudaMallocHost(&memory, 4));
    EACH(cudaMallocAsync(&memory, 4, other));
    EACH(cudaFree(spare[taken++ % 6]));
    EACH(cudaFreeHost(pinned[taken++ % 6]));
    EACH(cudaFreeAsync(ordered[taken++ % 6], other));
    EACH(cudaFreeAsync(ordered[6 + taken++ % 6], captured));
    EACH(cudaHostRegister(pages[taken++ % 6], 64, 0));
    EACH(cudaDeviceSynchronize());
    EACH(cudaStreamSynchronize(other));
    EACH(cudaStreamQuery(other));
    EACH(cudaEventSynchronize(outside));
    EACH(cudaEventQuery(outside));
    EACH(cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost));
    EACH(cudaMemcpyAsync(&h, d, sizeof h, cudaMemcpyDeviceToHost, other));
    EACH(cudaMemset(d, 0, sizeof h));
    EACH(cudaStreamCreate(&made));
    EACH(cudaGraphLaunch(exec, other));
    EACH(cudaGraphLaunch(exec, captured));
    EACH(cudaStreamWaitEvent(captured, outside));

    for (int mode = 0; mode < 3; ++mode) {
        cudaStreamBeginCapture(captured, static_cast<cudaStreamCaptureMode>(mode));
        std::thread([&] { TRY(cudaStreamEndCapture(captured, &graph)); }).join();
        cudaStreamIsCapturing(captured, &status);
        SHOW(status);
        if (status != cudaStreamCaptureStatusNone) TRY(cudaStreamEndCapture(captured, &graph));
    }

    cudaEvent_t unrecorded, inside;
    cudaEventCreate(&unrecorded);
    cudaEventCreate(&inside);
    cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
    TRY(cudaStreamWaitEvent(captured, unrecorded));
    increment<<<1, 1, 0, captured>>>(d);
    cudaEventRecord(inside, captured);
    TRY(cudaStreamEndCapture(captured, &graph));
    TRY(cudaStreamWaitEvent(other, inside));
    TRY(cudaEventQuery(inside));
    TRY(cudaEventSynchronize(inside));
    float milliseconds;
    TRY(cudaEventElapsedTime(&milliseconds, outside, inside));
    cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
    TRY(cudaStreamWaitEvent(captured, inside));
    TRY(cudaStreamEndCapture(captured, &graph));

    cudaStreamCreate(&blocking);
    cudaStreamBeginCapture(blocking, cudaStreamCaptureModeRelaxed);
    TRY(cudaStreamIsCapturing(nullptr, &status));
    TRY(cudaStreamEndCapture(blocking, &graph));
    cudaStreamBeginCapture(blocking, cudaStreamCaptureModeRelaxed);
    TRY(cudaStreamSynchronize(nullptr));
    TRY(cudaStreamEndCapture(blocking, &graph));
    TRY(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamEndCapture(cudaStreamPerThread, &graph));
}
