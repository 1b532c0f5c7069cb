// cudaMemcpy, cudaMemset and their kin, in one to three dimensions.
#include "api/memory/copying.hpp"

#include "api/memory/arrays.hpp"
#include "call.hpp"

namespace clinic::device {
namespace {

void require_pitch(std::size_t pitch, std::size_t width, const char* role, cudaError_t error) {
    if (width <= pitch) return;
    const bool counts_elements = pitch != 0 && width % pitch == 0 && width / pitch <= 16;
    refuse(error, fmt::format("its {} pitch is {} bytes, less than the {} bytes of one row", role, pitch, width),
           counts_elements ? fmt::format("The row is exactly {} times the pitch, so the pitch looks like a count of "
                                         "elements. A pitch is the distance between rows in bytes.",
                                         width / pitch)
                           : "A pitch is the distance in bytes from the start of one row to the start of the next.");
}

Side side_of_volume(const cudaPitchedPtr& volume, const cudaPos& at, const cudaExtent& extent, const char* role,
                    cudaError_t error) {
    involve(address_of(volume.ptr));
    const bool has_rows = extent.height > 1 || extent.depth > 1;
    require_pitch(volume.pitch, extent.width, role, has_rows ? error : cudaErrorInvalidValue);
    if (at.x + extent.width > volume.pitch) {
        refuse(cudaErrorInvalidValue, fmt::format("its rows start at byte {} and are {} bytes long, and the {}'s pitch "
                                                  "is only {}",
                                                  at.x, extent.width, role, volume.pitch));
    }
    if ((extent.depth > 1 || at.z > 0) && at.y + extent.height > volume.ysize) {
        refuse(extent.height > volume.ysize ? error : cudaErrorInvalidValue,
               fmt::format("it covers rows {} to {} of each slice, and a slice of the {} has {} rows", at.y,
                           at.y + extent.height - 1, role, volume.ysize));
    }
    const std::size_t slice_pitch = volume.pitch * volume.ysize;
    Side side = side_at(volume.ptr, volume.pitch, slice_pitch);
    if (side.address != 0) side.address += at.z * slice_pitch + at.y * volume.pitch + at.x;
    return side;
}

bool is_empty(const cudaExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

cudaError_t copy_1d(const char* call, void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                    cudaStream_t stream, Blocking blocking) {
    return api(call, [&] { request_transfer({side_at(to), side_at(from), bytes, 1, 1, kind}, stream, blocking); });
}

cudaError_t copy_2d(const char* call, void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                    std::size_t width, std::size_t height, cudaMemcpyKind kind, cudaStream_t stream,
                    Blocking blocking) {
    return api(call, [&] {
        const cudaMemcpy3DParms copy = {.srcPtr = {pointer_to(address_of(from)), from_pitch, width, height},
                                        .dstPtr = {to, to_pitch, width, height},
                                        .extent = {width, height, 1},
                                        .kind = kind};
        request_transfer(transfer_of(copy), stream, blocking);
    });
}

cudaError_t copy_3d(const char* call, const cudaMemcpy3DParms* copy, cudaStream_t stream, Blocking blocking) {
    return api(call, [&] {
        require(copy != nullptr, "its parameters are a null pointer");
        request_transfer(transfer_of(*copy), stream, blocking);
    });
}

cudaError_t fill(const char* call, const cudaPitchedPtr& to, int value, const cudaExtent& extent, cudaStream_t stream,
                 Blocking blocking) {
    return api(call, [&] { request_transfer(fill_of(to, value, extent), stream, blocking); });
}

}  // namespace

Transfer transfer_of(cudaMemcpy3DParms copy) {
    resolve_arrays(copy);
    if (is_empty(copy.extent)) return {.kind = copy.kind};
    involve(address_of(copy.srcPtr.ptr));
    return {side_of_volume(copy.dstPtr, copy.dstPos, copy.extent, "destination", cudaErrorInvalidPitchValue),
            side_of_volume(copy.srcPtr, copy.srcPos, copy.extent, "source", cudaErrorInvalidPitchValue),
            copy.extent.width,
            copy.extent.height,
            copy.extent.depth,
            copy.kind};
}

Transfer fill_of(const cudaPitchedPtr& to, int value, const cudaExtent& extent) {
    if (is_empty(extent)) return {};
    return {.to = side_of_volume(to, {}, extent, "destination", cudaErrorInvalidValue),
            .width = extent.width,
            .height = extent.height,
            .depth = extent.depth,
            .fill = static_cast<unsigned char>(value)};
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind) {
    return copy_1d("cudaMemcpy", dst, src, count, kind, nullptr, Blocking::Yes);
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_1d("cudaMemcpyAsync", dst, src, count, kind, stream, Blocking::No);
}

cudaError_t cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
    return copy_2d("cudaMemcpy2D", dst, dpitch, src, spitch, width, height, kind, nullptr, Blocking::Yes);
}

cudaError_t cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_2d("cudaMemcpy2DAsync", dst, dpitch, src, spitch, width, height, kind, stream, Blocking::No);
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
    return copy_3d("cudaMemcpy3D", copy, nullptr, Blocking::Yes);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy, cudaStream_t stream) {
    return copy_3d("cudaMemcpy3DAsync", copy, stream, Blocking::No);
}

cudaError_t cudaMemset(void* dst, int value, size_t count) {
    return fill("cudaMemset", {dst, count, count, 1}, value, {count, 1, 1}, nullptr, Blocking::Yes);
}

cudaError_t cudaMemsetAsync(void* dst, int value, size_t count, cudaStream_t stream) {
    return fill("cudaMemsetAsync", {dst, count, count, 1}, value, {count, 1, 1}, stream, Blocking::No);
}

cudaError_t cudaMemset2D(void* dst, size_t pitch, int value, size_t width, size_t height) {
    return fill("cudaMemset2D", {dst, pitch, width, height}, value, {width, height, 1}, nullptr, Blocking::Yes);
}

cudaError_t cudaMemset2DAsync(void* dst, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
    return fill("cudaMemset2DAsync", {dst, pitch, width, height}, value, {width, height, 1}, stream, Blocking::No);
}

cudaError_t cudaMemset3D(cudaPitchedPtr dst, int value, cudaExtent extent) {
    return fill("cudaMemset3D", dst, value, extent, nullptr, Blocking::Yes);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr dst, int value, cudaExtent extent, cudaStream_t stream) {
    return fill("cudaMemset3DAsync", dst, value, extent, stream, Blocking::No);
}
