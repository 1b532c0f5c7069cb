#include "cpu/unsupported.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "clinic/toolchain/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/words.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

struct Family {
    const char* name;
    const char* headers;  ///< Prefixes, as `names` are.
    const char* names;
};

constexpr std::array<Family, 20> kFamilies{{
    {"the driver API", "cudaTypedefs.h cudaProfiler.h",
     "cuInit cuCtx cuDevice cuModule cuMemAlloc cuMemFree cuMemGet cuMemHost cuMemcpyH cuMemcpyD cuMemsetD cuMemCreate "
     "cuLaunch cuStream cuEvent cuFunc cuGetError cuGetProc cuLink cuGraph cuDriver cuLibrary cuPointer CUdevice "
     "CUcontext CUmodule CUfunction CUresult CUstream CUevent CU_ CUDA_SUCCESS CUDA_ERROR_"},
    {"graphics", "GL/ GLUT/ GLFW/ EGL/ vulkan/ cuda_gl_ cuda_egl_ cuda_d3d cuda_vdpau cudaGL.h", "cudaGraphics cudaGL"},
    {"cuBLAS", "cublas.h cublasLt.h cublasXt.h cublas_v2.h cublas_api.h", "cublas CUBLAS_"},
    {"cuRAND", "curand.h curand_kernel.h curand_mtgp32 curand_normal curand_uniform", "curand CURAND_"},
    {"cuFFT", "cufft", "cufft"},
    {"cuSPARSE", "cusparse", "cusparse"},
    {"cuSOLVER", "cusolver", "cusolver"},
    {"cuDNN", "cudnn", "cudnn"},
    {"NCCL", "nccl.h nvshmem", "nccl"},
    {"NVIDIA's image libraries", "npp.h nppi npps nvjpeg.h", "nppi nvjpeg"},
    {"run-time compilation", "nvrtc.h nvJitLink.h", "nvrtc"},
    {"NVIDIA's profiling and management libraries", "nvml.h cupti nvToolsExt nvtx3/ cuda_occupancy.h", "nvml nvtx"},
    {"Thrust", "thrust/", "thrust::"},
    {"CUB and CUTLASS", "cub/ cutlass/ cute/", "cub::"},
    {"libcu++", "cuda/ nv/target", "cuda::"},
    {"tensor cores", "mma.h", "nvcuda"},
    {"asynchronous copies", "cuda_pipeline cuda_awbarrier", "__pipeline_"},
    {"cooperative groups", "cooperative_groups.h cooperative_groups/", "cooperative_groups::"},
    {"narrow and complex number types", "cuda_fp8.h cuda_fp6.h cuda_fp4.h cuda_bf16.h cuda_fp16.h cuComplex.h",
     "__nv_fp"},
    {"the toolkit's inner headers",
     "crt/ sm_20_ sm_30_ sm_32_ sm_35_ sm_60_ sm_61_ cuda_device_runtime_api.h cuda_surface_types.h "
     "cuda_texture_types.h "
     "cuda_profiler_api.h math_constants.h surface_ texture_fetch texture_indirect library_types.h",
     "__nv_"},
}};

std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

/// Then the user has only missed a capital letter or an #include.
bool is_in_our_headers(std::string_view name) {
    const std::string wanted = lower_case(std::string(name));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(installation().cuda_headers)) {
        if (mentions(lower_case(read_file(entry.path()).value_or("")), wanted)) return true;
    }
    return false;
}

bool is_real_cuda_name(std::string_view name) {
    return mentions(read_file(installation().data / "cuda_names.txt").value_or(""), name);
}

std::string_view missing_header(std::string_view message) {
    if (message.ends_with("file not found")) return between(message, "'", "'");
    return message.substr(0, contains(message, ": No such file") ? message.find(": No such file") : 0);
}

bool is_about_unknown_name(std::string_view message) {
    for (const char* phrase : {"not declared", "not been declared", "does not name", "undeclared identifier",
                               "unknown type name", "no template named", "is not a member of", "no member named",
                               "no type named", "not a namespace-name", "no arguments to"}) {
        if (contains(message, phrase)) return true;
    }
    return false;
}

Build judge_unknown_name(report::Problem problem, std::string_view name) {
    const auto family = std::find_if(kFamilies.begin(), kFamilies.end(),
                                     [name](const Family& known) { return starts_with_any(name, known.names); });
    const bool in_family = family != kFamilies.end();
    if ((!in_family && !is_real_cuda_name(name)) || is_in_our_headers(name.substr(name.rfind(':') + 1))) {
        return failed(std::move(problem));
    }
    return unsupported(problem.place,
                       in_family ? fmt::format("`{}` ({})", name, family->name) : fmt::format("`{}`", name));
}

}  // namespace

Build unsupported(report::Place place, std::string_view feature) {
    return failed({std::move(place), fmt::format("the CPU back end does not support {}", feature),
                   "This is no fault of the program. With an NVIDIA GPU, use --backend gpu."},
                  report::Outcome::Unsupported);
}

Build judge_compile_error(report::Problem problem) {
    const std::string message = problem.message;
    const std::string_view header = missing_header(message);
    for (const Family& family : kFamilies) {
        if (starts_with_any(header, family.headers))
            return unsupported(problem.place, fmt::format("<{}> ({})", header, family.name));
    }
    if (header == "mpi.h") return unsupported(problem.place, "<mpi.h> (MPI)");
    if (!is_about_unknown_name(message)) return failed(std::move(problem));
    std::string name(between(message, "'", "'"));
    if (mentions(message, "cooperative_groups") && name != "cooperative_groups") name = "cooperative_groups::" + name;
    return judge_unknown_name(std::move(problem), name);
}

}  // namespace clinic::toolchain
