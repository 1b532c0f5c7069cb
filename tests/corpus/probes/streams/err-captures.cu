// Probes calls in and around stream capture: forks that never join, other calls that are refused, and stale handles.
#include "../try.h"

__global__ void increment(int* v) { ++*v; }

int main() {
    int *d, h = 0;
    cudaStream_t a, b;
    cudaEvent_t event;
    cudaGraph_t graph, outer;
    cudaGraphExec_t exec, nested;
    size_t count = 9;
    cudaMalloc(&d, sizeof h);
    cudaMemset(d, 0, sizeof h);
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreate(&event);
    increment<<<1, 1>>>(d);
    cudaDeviceSynchronize();
    const auto begin = [&] {
        puts("begin");
        cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
        increment<<<1, 1, 0, a>>>(d);
    };
    begin();
    cudaEventRecord(event, a);
    cudaStreamWaitEvent(b, event);
    increment<<<1, 1, 0, b>>>(d);
    TRY(cudaStreamEndCapture(a, &graph));
    SHOW(graph == nullptr);
    begin();
    TRY(cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal));
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    TRY(cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost));
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    TRY(cudaDeviceSynchronize());
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    TRY(cudaStreamQuery(a));
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    cudaEventRecord(event, a);
    TRY(cudaEventSynchronize(event));
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    TRY((increment<<<1, 2000, 0, a>>>(d), cudaPeekAtLastError()));
    TRY(cudaStreamEndCapture(a, &graph));
    begin();
    TRY(cudaMemcpyAsync(&h, d, sizeof h, cudaMemcpyDeviceToHost, a));
    TRY(cudaStreamEndCapture(a, &graph));
    cudaGraphGetNodes(graph, nullptr, &count);
    SHOW(count);
    TRY(cudaGraphInstantiate(&exec, graph));
    TRY(cudaGraphLaunch(exec, b));
    TRY(cudaStreamSynchronize(b));
    SHOW(h);

    int* temporary;
    begin();
    TRY(cudaMallocAsync(&temporary, sizeof h, a));
    cudaMemcpyAsync(temporary, d, sizeof h, cudaMemcpyDeviceToDevice, a);
    increment<<<1, 1, 0, a>>>(temporary);
    cudaMemcpyAsync(d, temporary, sizeof h, cudaMemcpyDeviceToDevice, a);
    TRY(cudaFreeAsync(temporary, a));
    TRY(cudaStreamEndCapture(a, &outer));
    cudaGraphGetNodes(outer, nullptr, &count);
    SHOW(count);
    cudaGraphInstantiate(&nested, outer);
    cudaGraphLaunch(nested, a);
    cudaGraphLaunch(nested, a);
    TRY(cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost));
    SHOW(h);
    cudaFree(d);
    return 0;
}
