#include "device_library.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "clinic/support/words.hpp"

namespace clinic::compiler {

bool is_math_function(std::string_view name) {
    static const support::Words kList = support::split(
        "abs labs llabs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2 "
        "expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb j0 j1 jn ldexp lgamma llrint llround log log10 "
        "log1p log2 logb lrint lround modf nan nearbyint nextafter nexttoward pow remainder remquo rint round scalbln "
        "scalbn sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn finite fpclassify isfinite isinf isnan isnormal "
        "signbit isgreater isgreaterequal isless islessequal islessgreater isunordered sinpi cospi rsqrt __isnan "
        "__isinf __signbit __finite",
        ' ');
    static const std::unordered_set<std::string_view> kNames(kList.begin(), kList.end());
    return kNames.contains(name) || (name.ends_with('f') && kNames.contains(name.substr(0, name.size() - 1)));
}

std::string device_alternative(std::string_view name, bool is_users) {
    const std::string_view plain = name.substr(name.rfind(':') + 1);
    if (is_users) {
        return fmt::format(
            "A function runs on the host unless it is marked, and being constexpr is not enough. Put __device__ before "
            "`{}`, or __host__ __device__ if the host calls it too.",
            name);
    }
    if (is_math_function(plain)) {
        return fmt::format(
            "The device's `{}` takes only floats, or only doubles. Convert each argument to one of them.", plain);
    }
    if (support::is_listed(plain, "rand srand random drand48"))
        return "Use cuRAND's device functions, or make the numbers on the host and copy them over.";
    if (support::contains(name, "numeric_limits"))
        return "Use a macro such as INT_MAX or FLT_MAX, or a constexpr variable outside the function.";
    if (support::is_listed(name, "std::min std::max"))
        return fmt::format("Write `{}` without `std::`: CUDA has its own.", plain);
    if (support::is_listed(plain, "puts putchar fprintf fputs cout cerr stdout stderr operator<<"))
        return "The only way to print from device code is printf.";
    if (support::is_listed(plain, "exit abort"))
        return "Return from the kernel, or use assert to stop it with an error.";
    if (plain.starts_with("cuda")) return "Make this call on the host, before or after the launch.";
    if (name.starts_with("std::"))
        return "Nearly all of the C++ library is host code. Use plain arrays, pointers and loops on the device.";
    return "Only math functions, printf, assert, malloc, free, memcpy, memset and clock exist on the device. Write the "
           "rest as __device__ functions of your own.";
}

}  // namespace clinic::compiler
