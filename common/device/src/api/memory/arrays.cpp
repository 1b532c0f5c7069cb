#include "api/memory/arrays.hpp"

#include <map>

#include "api/memory/copying.hpp"
#include "call.hpp"
#include "clinic/device/memory.hpp"
#include "streams/capture.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

std::map<Address, Array> arrays;

bool fits_within(const cudaExtent& extent, const cudaExtent& limit) {
    return extent.width <= limit.width && extent.height <= limit.height && extent.depth <= limit.depth;
}

bool is_possible_shape(const cudaExtent& extent, bool is_layered) {
    if (extent.width == 0) return false;
    if (is_layered) return extent.depth > 0 && fits_within(extent, {32768, 32768, 2048});
    if (extent.depth == 0) return fits_within(extent, {131072, 65536, 0});
    return extent.height > 0 &&
           (fits_within(extent, {16384, 16384, 16384}) || fits_within(extent, {8192, 8192, 32768}));
}

cudaError_t make_array(const char* call, cudaArray_t* handle, const cudaChannelFormatDesc* format, cudaExtent extent,
                       unsigned flags) {
    return api(call, [&] {
        constexpr unsigned kKnown = cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayTextureGather;
        if ((flags & cudaArrayCubemap) != 0) __clinic_unsupported("cubemap arrays");
        forbid_during_capture();
        output(handle) = nullptr;
        require(format != nullptr, "its format is a null pointer");
        channels_of(*format);
        require((flags & ~kKnown) == 0, "it does not know these flags");
        require(is_possible_shape(extent, (flags & cudaArrayLayered) != 0), "an array cannot have this shape");
        Array array{0, *format, extent, flags};
        Allocation* allocation =
            allocate(Space::Array, array.row_bytes() * array.rows() * array.slices(), address_of(handle));
        require(allocation != nullptr, "the device has too little free memory", cudaErrorMemoryAllocation);
        allocation->made_by = call;
        allocation->element_bytes = array.texel_bytes();
        array.begin = allocation->begin;
        arrays[array.begin] = array;
        *handle = pointer_to<cudaArray>(array.begin);
    });
}

/// Replaces one side's array. Here `at.x` and `extent.width` count bytes.
void resolve_side(cudaArray_t& handle, cudaPitchedPtr& pointer, const cudaPos& at, const cudaExtent& extent) {
    if (handle == nullptr) return;
    const Array& array = array_of(handle);
    require(pointer.ptr == nullptr, "one side of it has both an array and a pointer");
    if (!fits_within({at.x + extent.width, at.y + extent.height, at.z + extent.depth},
                     {array.row_bytes(), array.rows(), array.slices()})) {
        refuse(cudaErrorInvalidValue,
               fmt::format("it reaches byte {} of row {} of slice {}, in an array of {} bytes x {} rows x {} slices",
                           at.x + extent.width - 1, at.y + extent.height - 1, at.z + extent.depth - 1,
                           array.row_bytes(), array.rows(), array.slices()),
               "With an array, cudaMemcpy3D counts its width in elements, and the other copies count it in bytes.");
    }
    pointer = {pointer_to(array.begin), array.row_bytes(), array.extent.width, array.rows()};
    handle = nullptr;
}

void resolve_sides(cudaMemcpy3DParms& copy) {
    const bool from_host = copy.kind == cudaMemcpyHostToHost || copy.kind == cudaMemcpyHostToDevice;
    const bool to_host = copy.kind == cudaMemcpyHostToHost || copy.kind == cudaMemcpyDeviceToHost;
    require((copy.srcArray == nullptr || !from_host) && (copy.dstArray == nullptr || !to_host),
            "its direction takes an array for host memory", cudaErrorInvalidMemcpyDirection);
    resolve_side(copy.srcArray, copy.srcPtr, copy.srcPos, copy.extent);
    resolve_side(copy.dstArray, copy.dstPtr, copy.dstPos, copy.extent);
}

/// One end of a 2D copy: a place in an array, or ordinary memory.
struct End {
    cudaArray_const_t array = nullptr;
    cudaPos at{};
    cudaPitchedPtr memory{};
};

End in_array(cudaArray_const_t handle, std::size_t x, std::size_t y) {
    array_of(handle);
    return {handle, {x, y, 0}};
}

End in_memory(const void* pointer, std::size_t pitch) { return {.memory = {pointer_to(address_of(pointer)), pitch}}; }

void copy_rows(const End& to, const End& from, cudaExtent extent, cudaMemcpyKind kind, cudaStream_t stream,
               Blocking blocking) {
    cudaMemcpy3DParms copy = {const_cast<cudaArray_t>(from.array),
                              from.at,
                              from.memory,
                              const_cast<cudaArray_t>(to.array),
                              to.at,
                              to.memory,
                              extent,
                              kind};
    require(extent.height <= 1 || ((to.array != nullptr || to.memory.pitch >= extent.width) &&
                                   (from.array != nullptr || from.memory.pitch >= extent.width)),
            "its pitch is less than the bytes of one row", cudaErrorInvalidPitchValue);
    resolve_sides(copy);
    request_transfer(transfer_of(copy), stream, blocking);
}

/// The old linear copies run on from one row of the array into the next.
End linear_run(cudaArray_const_t handle, std::size_t x, std::size_t y, std::size_t bytes) {
    const Array& array = array_of(handle);
    const std::size_t offset = y * array.row_bytes() + x;
    require(offset + bytes <= array.row_bytes() * array.rows(), "it passes the end of the array");
    return in_memory(pointer_to(array.begin + offset), bytes);
}

}  // namespace

std::size_t Array::texel_bytes() const { return (format.x + format.y + format.z + format.w) / 8; }

unsigned channels_of(const cudaChannelFormatDesc& format) {
    const int bits = format.x;
    const unsigned channels = format.z != 0 || format.w != 0 ? 4 : format.y != 0 ? 2 : 1;
    const bool is_even = (channels < 2 || format.y == bits) && (channels < 4 || (format.z == bits && format.w == bits));
    const bool is_number = format.f < cudaChannelFormatKindNone &&
                           (bits == 32 || bits == 16 || (bits == 8 && format.f != cudaChannelFormatKindFloat));
    require(is_even && is_number, "a texel has 1, 2 or 4 equal channels of 8, 16 or 32 bits",
            cudaErrorInvalidChannelDescriptor);
    return channels;
}

const Array& array_of(cudaArray_const_t handle) {
    involve(address_of(handle));
    const Allocation* allocation = find_allocation(address_of(handle));
    require(allocation != nullptr && allocation->space == Space::Array && allocation->live &&
                allocation->begin == address_of(handle),
            "its array was never allocated, or was freed", cudaErrorInvalidResourceHandle);
    return arrays.at(allocation->begin);
}

void resolve_arrays(cudaMemcpy3DParms& copy) {
    if (copy.srcArray == nullptr && copy.dstArray == nullptr) return;
    const std::size_t texel_bytes = array_of(copy.srcArray != nullptr ? copy.srcArray : copy.dstArray).texel_bytes();
    require(copy.dstArray == nullptr || array_of(copy.dstArray).texel_bytes() == texel_bytes,
            "the elements of its two arrays differ in size");
    copy.extent.width *= texel_bytes;
    copy.srcPos.x *= texel_bytes;
    copy.dstPos.x *= texel_bytes;
    resolve_sides(copy);
}

}  // namespace clinic::device

using namespace clinic::device;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width, size_t height,
                            unsigned flags) {
    return make_array("cudaMallocArray", array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format, cudaExtent extent,
                              unsigned flags) {
    return make_array("cudaMalloc3DArray", array, format, extent, flags);
}

cudaError_t cudaFreeArray(cudaArray_t array) {
    return api("cudaFreeArray", [&] {
        if (array == nullptr) return;
        forbid_during_capture();
        Allocation* allocation = find_allocation(address_of(array));
        if (allocation == nullptr || !allocation->live || arrays.erase(address_of(array)) == 0) {
            refuse({.objection = Objection::BadFree, .pointer = address_of(array)});
        }
        wait_for_all_work();
        release(*allocation, current_call()->stack);
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
    return api("cudaGetChannelDesc", [&] { output(format) = array_of(array).format; });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags, cudaArray_t array) {
    return api("cudaArrayGetInfo", [&] {
        const Array& known = array_of(array);
        if (format != nullptr) *format = known.format;
        if (extent != nullptr) *extent = known.extent;
        if (flags != nullptr) *flags = known.flags;
    });
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t dst, size_t dst_x, size_t dst_y, cudaArray_const_t src, size_t src_x,
                                     size_t src_y, size_t width, size_t height, cudaMemcpyKind kind) {
    return api("cudaMemcpy2DArrayToArray", [&] {
        copy_rows(in_array(dst, dst_x, dst_y), in_array(src, src_x, src_y), {width, height, 1}, kind, nullptr,
                  Blocking::Yes);
    });
}

#define CLINIC_ARRAY_COPY(name, to, from, width, height, ...)                                                    \
    cudaError_t name(__VA_ARGS__, cudaMemcpyKind kind) {                                                         \
        return api(#name, [&] { copy_rows(to, from, {width, height, 1}, kind, nullptr, Blocking::Yes); });       \
    }                                                                                                            \
    cudaError_t name##Async(__VA_ARGS__, cudaMemcpyKind kind, cudaStream_t stream) {                             \
        return api(#name "Async", [&] { copy_rows(to, from, {width, height, 1}, kind, stream, Blocking::No); }); \
    }
CLINIC_ARRAY_COPY(cudaMemcpy2DToArray, in_array(dst, x, y), in_memory(src, pitch), width, height, cudaArray_t dst,
                  size_t x, size_t y, const void* src, size_t pitch, size_t width, size_t height)
CLINIC_ARRAY_COPY(cudaMemcpy2DFromArray, in_memory(dst, pitch), in_array(src, x, y), width, height, void* dst,
                  size_t pitch, cudaArray_const_t src, size_t x, size_t y, size_t width, size_t height)
CLINIC_ARRAY_COPY(cudaMemcpyToArray, linear_run(dst, x, y, count), in_memory(src, count), count, 1, cudaArray_t dst,
                  size_t x, size_t y, const void* src, size_t count)
CLINIC_ARRAY_COPY(cudaMemcpyFromArray, in_memory(dst, count), linear_run(src, x, y, count), count, 1, void* dst,
                  cudaArray_const_t src, size_t x, size_t y, size_t count)
