// Probes cudaLaunchKernelEx, and settings that change only speed: L2 access policies, pools and their access.
#include <cooperative_groups.h>

#include "../try.h"

__global__ void scale(float* values, float factor, long long count) {
    if (threadIdx.x < count) values[threadIdx.x] *= factor;
}

__global__ void reverse(float* values) {
    const float mine = values[blockIdx.x];
    cooperative_groups::this_grid().sync();
    values[gridDim.x - 1 - blockIdx.x] = mine;
}

int main() {
    float *values, seen[4] = {1, 2, 3, 4};
    cudaStream_t stream, second;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&second);

    cudaMemPool_t pool;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, 0};
    TRY(cudaMemPoolCreate(&pool, &properties));
    const cudaMemAccessDesc access = {properties.location, cudaMemAccessFlagsProtReadWrite};
    cudaMemAccessFlags flags;
    TRY(cudaMemPoolSetAccess(pool, &access, 1));
    TRY(cudaMemPoolGetAccess(&flags, pool, &properties.location));
    SHOW(flags);
    TRY(cudaMallocFromPoolAsync(&values, sizeof seen, pool, stream));
    unsigned long long used = 0;
    TRY(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    SHOW(used);
    cudaMemcpyAsync(values, seen, sizeof seen, cudaMemcpyHostToDevice, stream);

    cudaStreamAttrValue policy = {}, kept = {};
    policy.accessPolicyWindow = {values, sizeof seen, 0.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
    TRY(cudaStreamCopyAttributes(second, stream));
    TRY(cudaStreamGetAttribute(second, cudaStreamAttributeAccessPolicyWindow, &kept));
    SHOW(kept.accessPolicyWindow.num_bytes);
    SHOW(kept.accessPolicyWindow.hitProp);
    TRY(cudaCtxResetPersistingL2Cache());

    cudaLaunchConfig_t launch = {};
    launch.gridDim = 1;
    launch.blockDim = 32;
    launch.stream = stream;
    TRY(cudaLaunchKernelEx(&launch, scale, values, 2, 3));
    cudaLaunchAttribute attributes[2] = {};
    attributes[0].id = cudaLaunchAttributeCooperative;
    attributes[0].val.cooperative = 1;
    attributes[1].id = cudaLaunchAttributeAccessPolicyWindow;
    attributes[1].val.accessPolicyWindow = policy.accessPolicyWindow;
    launch = {4, 1, 0, stream, attributes, 2};
    void* arguments[] = {&values};
    TRY(cudaLaunchKernelExC(&launch, (const void*)reverse, arguments));

    cudaMemcpyAsync(seen, values, sizeof seen, cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(values, stream);
    cudaStreamSynchronize(stream);
    printf("%g %g %g %g\n", seen[0], seen[1], seen[2], seen[3]);
    TRY(cudaMemPoolDestroy(pool));
}
