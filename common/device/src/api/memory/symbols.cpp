// The host's calls on __device__ and __constant__ variables.
#include "call.hpp"
#include "memory/variables.hpp"
#include "streams/transfers.hpp"

namespace clinic::device {
namespace {

cudaError_t copy_with_symbol(const char* call, const void* symbol, const void* other, std::size_t count,
                             std::size_t offset, cudaMemcpyKind kind, cudaMemcpyKind usual_kind, cudaStream_t stream,
                             Blocking blocking) {
    return api(call, [&] {
        const Side variable = side_in(variable_named_by(symbol), offset);
        require(kind == usual_kind || kind == cudaMemcpyDeviceToDevice || kind == cudaMemcpyDefault,
                "its direction does not suit this call", cudaErrorInvalidMemcpyDirection);
        Transfer transfer{variable, side_at(other), count, 1, 1, kind};
        if (usual_kind == cudaMemcpyDeviceToHost) std::swap(transfer.to, transfer.from);
        request_transfer(transfer, stream, blocking);
    });
}

}  // namespace
}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset, cudaMemcpyKind kind) {
    return copy_with_symbol("cudaMemcpyToSymbol", symbol, src, count, offset, kind, cudaMemcpyHostToDevice, nullptr,
                            Blocking::Yes);
}

cudaError_t cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset, cudaMemcpyKind kind) {
    return copy_with_symbol("cudaMemcpyFromSymbol", symbol, dst, count, offset, kind, cudaMemcpyDeviceToHost, nullptr,
                            Blocking::Yes);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* src, size_t count, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_with_symbol("cudaMemcpyToSymbolAsync", symbol, src, count, offset, kind, cudaMemcpyHostToDevice, stream,
                            Blocking::No);
}

cudaError_t cudaMemcpyFromSymbolAsync(void* dst, const void* symbol, size_t count, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return copy_with_symbol("cudaMemcpyFromSymbolAsync", symbol, dst, count, offset, kind, cudaMemcpyDeviceToHost,
                            stream, Blocking::No);
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
    return api("cudaGetSymbolAddress", [&] { output(pointer) = pointer_to(variable_named_by(symbol).begin); });
}

cudaError_t cudaGetSymbolSize(size_t* size, const void* symbol) {
    return api("cudaGetSymbolSize", [&] { output(size) = variable_named_by(symbol).size; });
}
