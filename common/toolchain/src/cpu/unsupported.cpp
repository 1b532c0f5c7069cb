#include "cpu/unsupported.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/installation.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

constexpr std::string_view kRefusal = "unsupported: ";

struct Family {
    const char* name;
    const char* headers;  ///< Prefixes, as `names` are.
    const char* names;
};

constexpr std::array<Family, 21> kFamilies{{
    {"MPI", "mpi.h", "MPI_"},
    {"the driver API", "cudaTypedefs.h cudaProfiler.h",
     "cuInit cuCtx cuDevice cuModule cuMemAlloc cuMemFree cuMemGet cuMemHost cuMemcpyH cuMemcpyD cuMemsetD cuMemCreate "
     "cuLaunch cuStream cuEvent cuFunc cuGetError cuGetProc cuLink cuGraph cuDriver cuLibrary cuPointer CUdevice "
     "CUmem CUcontext CUmodule CUfunction CUresult CUstream CUevent CU_ CUDA_SUCCESS CUDA_ERROR_"},
    {"graphics", "GL/ GLUT/ GLFW/ EGL/ vulkan/ cuda_gl_ cuda_egl_ cuda_d3d cuda_vdpau cudaGL.h cudaEGL.h",
     "cudaGraphics cudaGL glut glew glfw glX"},
    {"cuBLAS", "cublas.h cublasLt.h cublasXt.h cublas_v2.h cublas_api.h", "cublas CUBLAS_ CUDA_R_ CUDA_C_"},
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
        if (support::mentions(lower_case(support::read_file(entry.path()).value_or("")), wanted)) return true;
    }
    return false;
}

bool is_real_cuda_name(std::string_view name) {
    return support::mentions(support::read_file(installation().data / "cuda_names.txt").value_or(""), name);
}

std::string_view missing_header(std::string_view message) {
    return message.ends_with("file not found") ? support::between(message, "'", "'") : "";
}

bool is_about_unknown_name(std::string_view message) {
    for (const char* phrase : {"undeclared identifier", "unknown type name", "no template named", "no member named",
                               "no type named", "expected namespace name"}) {
        if (support::contains(message, phrase)) return true;
    }
    return false;
}

const Family* family_of(std::string_view name) {
    // OpenGL's functions have only two letters in common.
    const bool is_open_gl = name.size() > 2 && name.starts_with("gl") && std::isupper(name[2]) != 0;
    for (const Family& family : kFamilies) {
        if (support::starts_with_any(is_open_gl ? "glut" : name, family.names)) return &family;
    }
    return nullptr;
}

Build unsupported_name(const report::Place& place, std::string_view name) {
    const Family* family = family_of(name);
    return unsupported(place,
                       family != nullptr ? fmt::format("`{}` ({})", name, family->name) : fmt::format("`{}`", name));
}

/// The name that the compiler did not know, with its namespace when that tells the library.
std::string unknown_name(std::string_view message) {
    constexpr std::string_view kMember = "member named '";
    const std::string name(support::between(message, support::contains(message, kMember) ? kMember : "'", "'"));
    const bool in_groups = support::mentions(message, "cooperative_groups") && name != "cooperative_groups";
    return in_groups ? "cooperative_groups::" + name : name;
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
        if (support::starts_with_any(header, family.headers))
            return unsupported(problem.place, fmt::format("<{}> ({})", header, family.name));
    }
    // One of our headers says so itself.
    if (message.starts_with(kRefusal)) return unsupported(problem.place, message.substr(kRefusal.size()));
    if (support::mentions(message, "__cluster_dims__"))
        return unsupported(problem.place, "`__cluster_dims__` (clusters)");
    if (!is_about_unknown_name(message)) return failed(std::move(problem));
    const std::string name = unknown_name(message);
    const bool is_real = family_of(name) != nullptr || is_real_cuda_name(name);
    if (!is_real || is_in_our_headers(name.substr(name.rfind(':') + 1))) return failed(std::move(problem));
    return unsupported_name(problem.place, name);
}

Build judge_link_error(report::Problem problem, std::string_view undefined) {
    if (support::starts_with_any(undefined, "__clinic")) return unsupported(problem.place, "an operation on this line");
    // A name with no parameters is a C function, which a library's header declared.
    const bool is_a_librarys =
        !support::contains(undefined, "(") && (undefined.starts_with("cuda") || family_of(undefined) != nullptr);
    return is_a_librarys ? unsupported_name(problem.place, undefined) : failed(std::move(problem));
}

}  // namespace clinic::toolchain
