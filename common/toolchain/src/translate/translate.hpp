// Rewrites what C++ cannot say in a preprocessed CUDA file, and keeps every line number.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "clinic/report/report.hpp"

namespace clinic::toolchain {

inline constexpr int kMaxNesting = 256;

enum class Rewrites {
    All,
    WithoutLocalArrays,
    /// As near to the user's text as compiles. It never runs: it is for the compiler's error messages.
    Plain,
};

struct TranslationOptions {
    Rewrites rewrites = Rewrites::All;
    bool host_side_only = false;     ///< Another pass, with __CUDA_ARCH__, supplies the device's code.
    bool relaxed_constexpr = false;  ///< nvcc's --expt-relaxed-constexpr
};

struct Lines {
    report::Place first;
    int last = 0;

    bool holds(const report::Place& place) const {
        return place.file == first.file && place.line >= first.line && place.line <= last;
    }
};

bool any_holds(const std::vector<Lines>& ranges, const report::Place& place);

struct LaunchSite {
    Lines lines;
    std::string callee;  ///< Empty unless the kernel is given by name.
};

struct DeviceVariable {
    report::Place place;
    bool assigned = false;  ///< Declared with `=`.
};

/// What the source says and the object file does not.
struct Outline {
    std::vector<std::string> user_files;
    std::set<std::string, std::less<>> device_names;       ///< Functions and variables that device code may use.
    std::set<std::string, std::less<>> device_only_names;  ///< Functions marked __device__ and not __host__.
    std::set<std::string, std::less<>> host_names;         ///< Functions that host code may call.
    std::set<std::string, std::less<>> constexpr_host_names;
    std::set<std::string, std::less<>> kernel_names;
    std::set<std::string, std::less<>> host_arrays;  ///< Those outside classes and functions.
    std::map<std::string, DeviceVariable, std::less<>> variables;
    std::vector<LaunchSite> launches;
    std::vector<Lines> defaulted_functions;
    std::vector<Lines> host_lambdas;
    std::vector<Lines> device_lambdas;
    std::vector<Lines> shared_declarations;
    std::vector<Lines> builtin_assignments;  ///< To threadIdx and its kin, or to a variable that hides one.
};

/// A plain translation asks the compiler questions: an error on line N of this file confirms suspicions[N - 1].
inline constexpr std::string_view kSuspicionFile = "<suspicion>";

struct Translation {
    std::string text;
    std::optional<report::Problem> problem;  ///< The text is of no use then.
    std::vector<report::Finding> findings;
    std::vector<report::Finding> suspicions;
    Outline outline;
};

Translation translate(std::string_view preprocessed, const TranslationOptions& options = {});

/// The files outside system headers that the preprocessor read.
std::vector<std::string> users_files(std::string_view preprocessed);

/// The rule of CUDA behind a compiler's error in a plain translation, if there is one.
std::optional<report::Finding> as_invalid_cuda(const report::Problem& error, const Translation& plain);

}  // namespace clinic::toolchain
