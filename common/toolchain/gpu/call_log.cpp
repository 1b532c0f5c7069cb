// Linked into programs for a real GPU, so that tests can ask what the host did. Each WRAP stands in for one function,
// by the linker's --wrap, and adds a line to the file that CLINIC_CALL_LOG names:
//
//     what  function  caller  stream  bytes  handle  [grid and block]
#include <cuda_runtime.h>
#include <link.h>
#include <sys/time.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace {

struct Step {
    const char* what;
    std::size_t bytes = 0;
    cudaStream_t stream = nullptr;
    std::uintptr_t handle = 0;  // An event, or a kernel's address in the executable.
    dim3 grid{};
    dim3 block{};
};

std::uintptr_t number(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::uintptr_t in_executable(const void* address) {
    std::uintptr_t base = 0;
    const auto first_module = [](dl_phdr_info* module, std::size_t, void* result) {
        *static_cast<std::uintptr_t*>(result) = module->dlpi_addr;
        return 1;
    };
    dl_iterate_phdr(first_module, &base);
    return number(address) - base;
}

void log_step(const char* function, const void* caller, const Step& step) {
    static const char* const path = std::getenv("CLINIC_CALL_LOG");
    static std::FILE* const file = path != nullptr ? std::fopen(path, "we") : nullptr;
    if (file == nullptr) return;
    std::fprintf(file, "%s %s %zu %zu %zu %zu %u %u %u %u %u %u\n", step.what, function, in_executable(caller),
                 number(step.stream), step.bytes, step.handle, step.grid.x, step.grid.y, step.grid.z, step.block.x,
                 step.block.y, step.block.z);
    std::fflush(file);
}

bool is_on_device(const void* address) {
    cudaPointerAttributes attributes{};
    return cudaPointerGetAttributes(&attributes, address) == cudaSuccess && attributes.type >= cudaMemoryTypeDevice;
}

const char* copy(cudaMemcpyKind kind, const void* to, const void* from) {
    const bool inferred = kind == cudaMemcpyDefault;
    const bool to_device = inferred ? to == nullptr || is_on_device(to) : (kind & cudaMemcpyHostToDevice) != 0;
    const bool from_device = inferred ? from == nullptr || is_on_device(from) : (kind & cudaMemcpyDeviceToHost) != 0;
    if (to_device) return from_device ? "device-copy" : "upload";
    return from_device ? "download" : "host-copy";
}

std::size_t volume(cudaExtent extent) { return extent.width * extent.height * extent.depth; }

Step copy_3d(const cudaMemcpy3DParms* with, cudaStream_t stream) {
    return {copy(with->kind, with->dstPtr.ptr, with->srcPtr.ptr), volume(with->extent), stream};
}

// Since CUDA 13 a launch names its kernel by a handle, which was looked up once before.
constexpr std::size_t kMaxKernels = 1024;
struct {
    const void* handle;
    const void* function;
} known_kernels[kMaxKernels];
std::size_t kernel_count = 0;

Step remember_kernel(const void* handle, const void* function) {
    known_kernels[kernel_count++ % kMaxKernels] = {handle, function};
    return {"lookup"};
}

Step launch(const void* kernel, dim3 grid, dim3 block, std::size_t shared_bytes, cudaStream_t stream) {
    for (const auto& known : known_kernels) {
        if (known.handle == kernel) kernel = known.function;
    }
    return {"launch", shared_bytes, stream, in_executable(kernel), grid, block};
}

}  // namespace

// The real function is weak, since not every version of CUDA has each.
#define WRAP_AS(Result, succeeded, name, parameters, arguments, ...)              \
    extern "C" __attribute__((weak)) Result __real_##name parameters;             \
    extern "C" Result __wrap_##name parameters {                                  \
        const Result result = __real_##name arguments;                            \
        if (succeeded) log_step(#name, __builtin_return_address(0), __VA_ARGS__); \
        return result;                                                            \
    }
#define WRAP(...) WRAP_AS(cudaError_t, result == cudaSuccess, __VA_ARGS__)
#define CLOCK(name, Result, parameters, arguments) WRAP_AS(Result, true, name, parameters, arguments, {"clock"})

using Bytes = std::size_t;
using From = const void*;
using Kind = cudaMemcpyKind;
using Stream = cudaStream_t;

// clang-format off
WRAP(cudaMalloc, (void** p, Bytes n), (p, n), {"allocate", n})
WRAP(cudaMallocHost, (void** p, Bytes n), (p, n), {"allocate", n})
WRAP(cudaHostAlloc, (void** p, Bytes n, unsigned flags), (p, n, flags), {"allocate", n})
WRAP(cudaMallocManaged, (void** p, Bytes n, unsigned flags), (p, n, flags), {"allocate", n})
WRAP(cudaMallocAsync, (void** p, Bytes n, Stream s), (p, n, s), {"allocate", n, s})
WRAP(cudaMallocPitch, (void** p, Bytes* pitch, Bytes w, Bytes h), (p, pitch, w, h), {"allocate", w * h})
WRAP(cudaMalloc3D, (cudaPitchedPtr* p, cudaExtent e), (p, e), {"allocate", volume(e)})
WRAP(cudaFree, (void* p), (p), {"free"})
WRAP(cudaFreeHost, (void* p), (p), {"free"})
WRAP(cudaFreeAsync, (void* p, Stream s), (p, s), {"free", 0, s})
WRAP(cudaMemcpy, (void* to, From from, Bytes n, Kind k), (to, from, n, k), {copy(k, to, from), n})
WRAP(cudaMemcpyAsync, (void* to, From from, Bytes n, Kind k, Stream s), (to, from, n, k, s), {copy(k, to, from), n, s})
WRAP(cudaMemcpy2D, (void* to, Bytes tp, From from, Bytes fp, Bytes w, Bytes h, Kind k),
     (to, tp, from, fp, w, h, k), {copy(k, to, from), w * h})
WRAP(cudaMemcpy2DAsync, (void* to, Bytes tp, From from, Bytes fp, Bytes w, Bytes h, Kind k, Stream s),
     (to, tp, from, fp, w, h, k, s), {copy(k, to, from), w * h, s})
WRAP(cudaMemcpy2DToArray, (cudaArray_t to, Bytes x, Bytes y, From from, Bytes fp, Bytes w, Bytes h, Kind k),
     (to, x, y, from, fp, w, h, k), {copy(k, nullptr, from), w * h})
WRAP(cudaMemcpy3D, (const cudaMemcpy3DParms* with), (with), copy_3d(with, nullptr))
WRAP(cudaMemcpy3DAsync, (const cudaMemcpy3DParms* with, Stream s), (with, s), copy_3d(with, s))
WRAP(cudaMemcpyToSymbol, (From to, From from, Bytes n, Bytes at, Kind k), (to, from, n, at, k),
     {copy(k, nullptr, from), n})
WRAP(cudaMemcpyFromSymbol, (void* to, From from, Bytes n, Bytes at, Kind k), (to, from, n, at, k),
     {copy(k, to, nullptr), n})
WRAP(cudaMemset, (void* p, int v, Bytes n), (p, v, n), {"memset", n})
WRAP(cudaMemsetAsync, (void* p, int v, Bytes n, Stream s), (p, v, n, s), {"memset", n, s})
WRAP(cudaMemset2D, (void* p, Bytes pitch, int v, Bytes w, Bytes h), (p, pitch, v, w, h), {"memset", w * h})
WRAP(cudaStreamCreateWithFlags, (Stream* s, unsigned flags), (s, flags), {"stream", flags, *s})
WRAP(cudaStreamDestroy, (Stream s), (s), {"stream", 0, s})
WRAP(cudaDeviceSynchronize, (), (), {"wait-device"})
WRAP(cudaDeviceReset, (), (), {"wait-device"})
WRAP(cudaStreamSynchronize, (Stream s), (s), {"wait-stream", 0, s})
WRAP(cudaStreamQuery, (Stream s), (s), {"wait-stream", 0, s})
WRAP(cudaStreamWaitEvent, (Stream s, cudaEvent_t e, unsigned flags), (s, e, flags), {"join", 0, s, number(e)})
WRAP(cudaEventSynchronize, (cudaEvent_t e), (e), {"wait-event", 0, nullptr, number(e)})
WRAP(cudaEventQuery, (cudaEvent_t e), (e), {"wait-event", 0, nullptr, number(e)})
WRAP(cudaEventRecord, (cudaEvent_t e, Stream s), (e, s), {"record", 0, s, number(e)})
WRAP(cudaEventElapsedTime, (float* ms, cudaEvent_t a, cudaEvent_t b), (ms, a, b), {"elapsed"})
WRAP(__cudaPushCallConfiguration, (dim3 g, dim3 b, Bytes n, Stream s), (g, b, n, s), {"configure"})
WRAP(__cudaGetKernel, (void** handle, From function), (handle, function), remember_kernel(*handle, function))
WRAP(__cudaLaunchKernel, (From k, dim3 g, dim3 b, void** a, Bytes n, Stream s), (k, g, b, a, n, s), launch(k, g, b, n, s))
WRAP(cudaLaunchKernel, (From k, dim3 g, dim3 b, void** a, Bytes n, Stream s), (k, g, b, a, n, s), launch(k, g, b, n, s))
WRAP(cudaLaunchCooperativeKernel, (From k, dim3 g, dim3 b, void** a, Bytes n, Stream s), (k, g, b, a, n, s),
     launch(k, g, b, n, s))
CLOCK(clock, std::clock_t, (), ())
CLOCK(clock_gettime, int, (clockid_t id, timespec* time), (id, time))
CLOCK(gettimeofday, int, (timeval* time, void* zone), (time, zone))
CLOCK(_ZNSt6chrono3_V212steady_clock3nowEv, std::int64_t, (), ())
CLOCK(_ZNSt6chrono3_V212system_clock3nowEv, std::int64_t, (), ())
// clang-format on
