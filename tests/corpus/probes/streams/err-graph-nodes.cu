// Probes graphs built by hand: order, updates, child graphs, clones, queries, and what is refused.
#include "../try.h"

__global__ void append(int* v, int digit) { *v = *v * 10 + digit; }
static void CUDART_CB print(void* p) { printf("host node sees %d\n", *(int*)p); }
static void run(cudaGraphExec_t exec) {
    cudaGraphLaunch(exec, 0);
    cudaDeviceSynchronize();
}

int main() {
    int *d, *h, digit = 2;
    cudaMalloc(&d, sizeof(int));
    cudaMallocHost(&h, sizeof(int));
    cudaGraph_t graph, child, clone;
    cudaGraphNode_t fill, first, second, inner, nested, empty, copy, host, refused, found[8], ends[8];
    TRY(cudaGraphCreate(&graph, 1));
    cudaGraphCreate(&graph, 0);
    cudaGraphCreate(&child, 0);
    void* arguments[] = {&d, &digit};
    cudaKernelNodeParams kernel = {(void*)append, 1, 1, 0, arguments, nullptr}, tooWide = kernel;
    cudaMemsetParams pattern = {d, 0, 1, 4, 1, 1};
    cudaHostNodeParams callback = {print, h};
    tooWide.blockDim = 2000;
    TRY(cudaGraphAddKernelNode(&refused, graph, nullptr, 0, &tooWide));
    TRY(cudaGraphAddKernelNode(&second, graph, nullptr, 0, &kernel));
    TRY(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &pattern));
    digit = 3;
    cudaGraphAddKernelNode(&first, graph, &fill, 1, &kernel);
    TRY(cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));
    TRY(cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));
    digit = 4;
    cudaGraphAddKernelNode(&inner, child, nullptr, 0, &kernel);
    TRY(cudaGraphAddEmptyNode(&refused, graph, &inner, 1));
    TRY(cudaGraphAddChildGraphNode(&nested, graph, &second, 1, child));
    cudaGraphAddEmptyNode(&empty, graph, &nested, 1);
    TRY(cudaGraphAddMemcpyNode1D(&refused, graph, &empty, 1, h, d, 8, cudaMemcpyDeviceToHost));
    TRY(cudaGraphAddMemcpyNode1D(&copy, graph, &empty, 1, h, d, 4, cudaMemcpyDeviceToHost));
    TRY(cudaGraphAddHostNode(&host, graph, &copy, 1, &callback));
    size_t count = 8;
    cudaGraphGetNodes(graph, found, &count);
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        cudaGraphNodeGetType(found[i], &type);
        printf("%d ", int(type));
    }
    count = 8;
    TRY(cudaGraphGetEdges(graph, found, ends, nullptr, &count));
    SHOW(count);
    count = 8;
    cudaGraphNodeGetDependencies(second, found, nullptr, &count);
    SHOW(count == 1 && found[0] == first);

    cudaGraphExec_t exec, other;
    TRY(cudaGraphInstantiate(&exec, graph));
    run(exec);
    digit = 5;
    TRY(cudaGraphKernelNodeSetParams(first, &kernel));
    run(exec);
    digit = 6;
    TRY(cudaGraphExecKernelNodeSetParams(exec, second, &kernel));
    run(exec);
    TRY(cudaGraphExecKernelNodeSetParams(exec, fill, &kernel));
    cudaKernelNodeParams seen;
    TRY(cudaGraphKernelNodeGetParams(first, &seen));
    SHOW(*(int*)seen.kernelParams[1]);
    cudaGraphExecUpdateResultInfo info;
    TRY(cudaGraphClone(&clone, graph));
    TRY(cudaGraphExecUpdate(exec, clone, &info));
    SHOW(info.result);
    run(exec);
    TRY(cudaGraphExecUpdate(exec, child, &info));
    SHOW(info.result);
    TRY(cudaGraphAddDependencies(graph, &host, &fill, nullptr, 1));
    TRY(cudaGraphInstantiate(&other, graph));
    TRY(cudaGraphRemoveDependencies(graph, &host, &fill, nullptr, 1));
    TRY(cudaGraphDestroyNode(host));
    TRY(cudaGraphInstantiateWithFlags(&other, graph, 0));
    run(other);
    SHOW(*h);
    TRY(cudaGraphLaunch(nullptr, 0));
    TRY(cudaGraphDestroy(nullptr));
    TRY(cudaGraphExecDestroy(nullptr));
    TRY(cudaGraphInstantiate(&other, nullptr));
    cudaGraphExecDestroy(exec);
    cudaGraphExecDestroy(other);
    for (cudaGraph_t each : {graph, child, clone}) cudaGraphDestroy(each);
    cudaFree(d);
    cudaFreeHost(h);
    return 0;
}
