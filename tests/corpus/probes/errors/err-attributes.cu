// Probes wrong launch attributes, access policies, pools, handles for other processes, and a device as its own peer.
#include "../try.h"

__global__ void nothing() {}

int main() {
    int *d, *managed, value = 7;
    cudaStream_t stream;
    cudaMalloc(&d, 64);
    cudaMallocManaged(&managed, 64);
    cudaStreamCreate(&stream);
    cudaLaunchAttribute attribute = {};
    cudaLaunchConfig_t launch = {1, 2000, 0, stream, nullptr, 0};
    TRY(cudaLaunchKernelEx(&launch, nothing));
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = 1;
    launch = {100000, 32, 0, stream, &attribute, 1};
    TRY(cudaLaunchKernelEx(&launch, nothing));
    attribute.id = static_cast<cudaLaunchAttributeID>(31);
    launch.gridDim = 1;
    TRY(cudaLaunchKernelEx(&launch, nothing));

    cudaStreamAttrValue policy = {};
    policy.accessPolicyWindow = {d, 64, 1.5f, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
    policy.accessPolicyWindow = {d, 1 << 30, 1, cudaAccessPropertyPersisting, cudaAccessPropertyStreaming};
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
    policy.accessPolicyWindow = {d, 64, 1, cudaAccessPropertyPersisting, cudaAccessPropertyPersisting};
    TRY(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &policy));
    TRY(cudaStreamSetAttribute(stream, cudaLaunchAttributeCooperative, &policy));
    TRY(cudaStreamGetDevice(stream, &value));
    SHOW(value);

    cudaMemPool_t pool;
    cudaMemPoolProps properties = {};
    TRY(cudaMemPoolCreate(&pool, &properties));
    cudaDeviceGetDefaultMemPool(&pool, 0);
    TRY(cudaMemPoolDestroy(pool));
    const cudaMemAccessDesc none = {{cudaMemLocationTypeDevice, 0}, cudaMemAccessFlagsProtNone};
    TRY(cudaMemPoolSetAccess(pool, &none, 1));
    TRY(cudaFreeAsync(managed, stream));

    cudaIpcMemHandle_t handle;
    cudaIpcEventHandle_t event_handle;
    cudaEvent_t event;
    TRY(cudaIpcGetMemHandle(&handle, &value));
    TRY(cudaIpcGetMemHandle(&handle, d));
    cudaEventCreate(&event);
    TRY(cudaIpcGetEventHandle(&event_handle, event));
    TRY(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
    cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming);
    TRY(cudaIpcGetEventHandle(&event_handle, event));

    TRY(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
    TRY(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 99));
    TRY(cudaSetDevice(99));
}
