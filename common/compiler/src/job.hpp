// What clinic-compile is asked to do, and what it has to say afterwards.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clinic/report/report.hpp"

namespace clinic::compiler {

enum class Side { Host, Device };

inline const char* name_of(Side side) { return side == Side::Host ? "host" : "device"; }

struct Job {
    std::vector<std::string> command;  ///< Clang, its options and the source.
    std::string stem;                  ///< Each side writes STEM.SIDE.o, or STEM.SIDE.pch for a prelude.
    std::string prelude;               ///< The stem of the precompiled headers to start from, if any.
    bool is_cuda = false;
    bool precompiles = false;
    bool debuggable = false;      ///< Keeps every variable where gdb can read it, and does not optimise.
    bool counts = false;          ///< Adds the hooks that only the counters need.
    bool whole_program = false;   ///< No other file uses this one's device code.
    bool records_tokens = false;  ///< Writes STEM.SIDE.tokens: the user's code with its macros expanded.
};

/// What compiling one side found.
struct Verdict {
    std::optional<report::Problem> problem;
    std::vector<report::Finding> findings;
    std::set<std::string> users_files;
    /// The symbols of the other side's functions that this side's `__host__ __device__` functions call.
    std::set<std::string> wrong_side_callees;

    bool has_failed() const { return problem || report::has_errors(findings); }
};

/// A header beside the source is found as `./name`, and the user calls it `name`.
inline std::string as_given(std::string_view file) {
    return std::string(file.starts_with("./") ? file.substr(2) : file);
}

}  // namespace clinic::compiler
