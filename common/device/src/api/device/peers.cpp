// Devices that use each other's memory. Any two can, as over NVLink.
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/devices.hpp"
#include "streams/transfers.hpp"

using namespace clinic::device;

namespace {

cudaError_t copy_between_peers(const char* call, void* to, int to_device, const void* from, int from_device,
                               size_t bytes, cudaStream_t stream, Blocking blocking) {
    return api(call, [&] {
        require_device(to_device);
        require_device(from_device);
        request_transfer({side_at(to), side_at(from), bytes, 1, 1, cudaMemcpyDeviceToDevice}, stream, blocking);
    });
}

}  // namespace

cudaError_t cudaDeviceCanAccessPeer(int* can_access, int device, int peer) {
    return api("cudaDeviceCanAccessPeer", [&] {
        require_device(device);
        require_device(peer);
        output(can_access) = device != peer ? 1 : 0;
    });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from, int to) {
    return api("cudaDeviceGetP2PAttribute", [&] {
        require_device(from);
        require_device(to);
        require(from != to, "a device cannot be its own peer", cudaErrorInvalidDevice);
        output(value) =
            attribute >= cudaDevP2PAttrAccessSupported && attribute <= cudaDevP2PAttrCudaArrayAccessSupported ? 1 : 0;
    });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    return api("cudaDeviceEnablePeerAccess", [&] {
        require_device(peer);
        require(flags == 0, "its flags must be 0");
        require(peer != current_device().number, "a device cannot be its own peer", cudaErrorPeerAccessUnsupported);
        unsigned& peers = device_numbered(peer).peers;
        // Programs enable access as they come to need it, and expect this answer.
        if ((peers >> current_device().number & 1) != 0) return answer_with(cudaErrorPeerAccessAlreadyEnabled);
        peers |= 1U << current_device().number;
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return api("cudaDeviceDisablePeerAccess", [&] {
        require_device(peer);
        unsigned& peers = device_numbered(peer).peers;
        const unsigned own = 1U << current_device().number;
        require((peers & own) != 0, "access to this peer was never enabled", cudaErrorPeerAccessNotEnabled);
        wait_for_all_work();
        peers &= ~own;
    });
}

cudaError_t cudaMemcpyPeer(void* dst, int dst_device, const void* src, int src_device, size_t count) {
    return copy_between_peers("cudaMemcpyPeer", dst, dst_device, src, src_device, count, nullptr, Blocking::Yes);
}

cudaError_t cudaMemcpyPeerAsync(void* dst, int dst_device, const void* src, int src_device, size_t count,
                                cudaStream_t stream) {
    return copy_between_peers("cudaMemcpyPeerAsync", dst, dst_device, src, src_device, count, stream, Blocking::No);
}

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t* handle, void* pointer) {
    return api("cudaIpcGetMemHandle", [&] {
        const Allocation* allocation = find_allocation(address_of(pointer));
        require(allocation != nullptr && allocation->live && allocation->space == Space::Global,
                "its pointer is not from cudaMalloc");
        output(handle) = {};
    });
}

constexpr const char* kOtherProcesses = "memory or events that are shared between processes";

cudaError_t cudaIpcOpenMemHandle(void** /*pointer*/, cudaIpcMemHandle_t /*handle*/, unsigned /*flags*/) {
    __clinic_unsupported(kOtherProcesses);
}

cudaError_t cudaIpcOpenEventHandle(cudaEvent_t* /*event*/, cudaIpcEventHandle_t /*handle*/) {
    __clinic_unsupported(kOtherProcesses);
}

cudaError_t cudaIpcCloseMemHandle(void* /*pointer*/) { __clinic_unsupported(kOtherProcesses); }
