// The parts of the standard libraries that nvcc also offers to device code.
#include <fmt/core.h>

#include "clinic/support/words.hpp"
#include "inspect/inspection.hpp"

namespace clinic::toolchain {
namespace {

constexpr std::string_view kMathFunctions =
    "abs labs llabs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 expm1 "
    "fabs fdim floor fma fmax fmin fmod frexp hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 "
    "logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round scalbln scalbn sin "
    "sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn finite fpclassify isfinite isinf isnan isnormal signbit isgreater "
    "isgreaterequal isless islessequal islessgreater isunordered sinpi cospi rsqrt";

constexpr std::string_view kOtherCFunctions = "printf malloc free memcpy memset clock alloca";

// CUDA 13 dropped cudaDeviceSynchronize from this list. Books still teach it, and the runtime adds a note.
constexpr std::string_view kDeviceRuntime =
    "cudaMalloc cudaFree cudaGetLastError cudaPeekAtLastError cudaGetErrorString cudaGetErrorName cudaGetDevice "
    "cudaGetDeviceCount cudaDeviceGetAttribute cudaDeviceGetLimit cudaDeviceGetCacheConfig cudaRuntimeGetVersion "
    "cudaStreamCreateWithFlags cudaStreamDestroy cudaStreamWaitEvent cudaEventCreateWithFlags cudaEventRecord "
    "cudaEventRecordWithFlags cudaEventDestroy cudaMemcpyAsync cudaMemcpy2DAsync cudaMemcpy3DAsync cudaMemsetAsync "
    "cudaMemset2DAsync cudaMemset3DAsync cudaFuncGetAttributes cudaOccupancyMaxActiveBlocksPerMultiprocessor "
    "cudaGraphLaunch cudaDeviceSynchronize";

bool is_math_function(std::string_view name) {
    return support::is_listed(name, kMathFunctions) ||
           (name.ends_with('f') && support::is_listed(name.substr(0, name.size() - 1), kMathFunctions));
}

/// std::sqrt<int> and std::fmax<float, double> convert their arguments. CUDA has such overloads only for two names.
bool converts_arguments(const std::string& symbol) {
    const std::string name = plain_name(symbol);
    return support::contains(demangled(symbol), "::" + name + '<') && !support::is_listed(name, "pow copysign");
}

}  // namespace

bool is_device_library_function(const std::string& symbol) {
    if (symbol.starts_with("__") || symbol.starts_with("_Unwind")) {
        // What the compiler calls by itself, less what stands for a call that the user wrote.
        return !support::starts_with_any(symbol, "__clinic_host_ __isoc __ctype_ __errno_ __dynamic_cast");
    }
    const std::string name = qualified_name(symbol);
    // These hold both sides' code, behind a test at run time.
    if (support::starts_with_any(name, "thrust:: cuda::")) return true;
    if (support::starts_with_any(name, "std:: __gnu_cxx::")) {
        const std::string plain = plain_name(symbol);
        return support::contains(name, "::initializer_list::") ||
               (is_math_function(plain) && !support::contains(demangled(symbol), "complex") &&
                !converts_arguments(symbol)) ||
               support::is_listed(plain, "move forward terminate");
    }
    return is_math_function(name) || support::is_listed(name, kOtherCFunctions) ||
           support::is_listed(name, kDeviceRuntime) || name.starts_with("operator new") ||
           name.starts_with("operator delete");
}

std::string device_alternative(const std::string& symbol, bool defined_by_user) {
    const std::string name = qualified_name(symbol);
    const std::string plain = plain_name(symbol);
    if (defined_by_user) {
        return fmt::format(
            "A function runs on the host unless it is marked. Put __device__ before `{}`, or __host__ "
            "__device__ if the host calls it too.",
            name);
    }
    if (is_math_function(plain) && converts_arguments(symbol)) {
        return fmt::format(
            "The device's `{}` takes only floats, or only doubles. Convert each argument to one of them.", plain);
    }
    if (support::is_listed(plain, "rand srand random drand48")) {
        return "Use cuRAND's device functions, or make the numbers on the host and copy them over.";
    }
    if (support::is_listed(name, "std::min std::max"))
        return fmt::format("Write `{}` without `std::`: CUDA has its own.", plain);
    if (support::is_listed(plain, "puts putchar fprintf fputs cout cerr stdout stderr") ||
        support::contains(demangled(symbol), "ostream")) {
        return "The only way to print from device code is printf.";
    }
    if (support::is_listed(plain, "exit abort"))
        return "Return from the kernel, or use assert to stop it with an error.";
    if (plain.starts_with("cuda")) return "Make this call on the host, before or after the launch.";
    if (name.starts_with("std::")) {
        return "Nearly all of the C++ library is host code. Use plain arrays, pointers and loops on the device.";
    }
    return "Only math functions, printf, assert, malloc, free, memcpy, memset and clock exist on the device. Write the "
           "rest as __device__ functions of your own.";
}

}  // namespace clinic::toolchain
