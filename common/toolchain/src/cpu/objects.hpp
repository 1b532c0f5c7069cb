// The two halves of the CPU back end's build, which `clinic-nvcc` also uses apart.
#pragma once

#include <filesystem>
#include <string>

#include "clinic/toolchain/backend.hpp"
#include "cpu/compiler.hpp"

namespace clinic::toolchain {

enum class Language { Cuda, Cpp, C, Object };

/// By the file's ending. One that is not known is taken for CUDA.
Language language_of(const std::string& file);

struct Unit {
    std::string source;
    Language language = Language::Cuda;
    std::string stem;  ///< Names this unit's files in the request's output folder.
    std::string appended_text;
    support::Words included_first;  ///< As for -include.
    bool relaxed_constexpr = false;
    bool shares_device_code = false;  ///< Other files may call its device functions.
};

struct Compiled {
    Build build;                  ///< Without an executable.
    support::Words objects;       ///< The host's, and for CUDA also the device's.
    support::Words dependencies;  ///< The user's files that were read.
    bool uses_openmp = false;
};

/// One for each of the request's sources.
std::vector<Unit> units_of(const BuildRequest& request);

/// `standard` is C++'s year, such as "17".
Compiled compile_unit(const BuildRequest& request, const Unit& unit, const std::string& standard);
/// Calls compile_unit in the standard that was asked for.
Compiled compile_as_nvcc_does(const BuildRequest& request, const Unit& unit);

/// Makes one object of several, or of none.
void join_objects(const BuildRequest& request, const support::Words& objects, const std::filesystem::path& joined);
Build link_program(const BuildRequest& request, const support::Words& inputs, const std::filesystem::path& executable);

/// Compiles the units that are not objects yet, and links them all.
Build build_program(const BuildRequest& request, const std::vector<Unit>& units,
                    const std::filesystem::path& executable);

std::unique_ptr<Backend> make_cpu_backend();

}  // namespace clinic::toolchain
