// What nvcc would refuse, read from an unoptimised object file. This covers code that never runs.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "clinic/report/finding.hpp"
#include "inspect/debug_info.hpp"
#include "inspect/object_file.hpp"
#include "translate/translate.hpp"

namespace clinic::toolchain {

/// An object file with what is known about its source, and the findings so far.
struct Inspection {
    Inspection(const std::filesystem::path& path, Outline source_outline)
        : object(read_object(path)), outline(std::move(source_outline)), debug(object, outline.user_files) {}

    const Node& target(const Reference& reference) const { return object.nodes[reference.to]; }
    std::optional<Site> site(const Reference& reference) { return debug.site(reference.from, reference.offset); }

    /// One mistake often takes several references. Only the first with a given subject or line is kept.
    void add(const std::string& subject, report::Finding finding);

    const ObjectFile object;
    const Outline outline;
    DebugInfo debug;
    bool relaxed_constexpr = false;
    std::vector<report::Finding> findings;
    std::set<std::string> subjects;
};

/// Calls and variables that cross from device code to the host's side.
void check_device_side(Inspection& inspection);
/// The reverse.
void check_host_side(Inspection& inspection);
/// Kernels that are called without a launch, and launches of other functions.
void check_launches(Inspection& inspection);
/// The limits of shared and constant memory, and initialisers that would have to run.
void check_device_storage(Inspection& inspection);

/// The members of __clinic::KernelFacts, in order.
struct KernelFacts {
    unsigned magic = 1;
    unsigned static_shared_bytes = 0;
    unsigned reaches_fence = 0;
    unsigned reaches_warp_order = 0;
    unsigned is_self_contained = 0;
};

/// By the kernels' symbols. With `open_world`, device code in other files may be reached through pointers.
std::map<std::string, KernelFacts> find_kernel_facts(const Inspection& inspection, bool open_world);
void write_kernel_facts(const ObjectFile& object, const std::map<std::string, KernelFacts>& facts);

/// Whether device code may call this function of the C and C++ libraries or of CUDA's runtime.
bool is_device_library_function(const std::string& symbol);
/// What to use in device code instead of this host function.
std::string device_alternative(const std::string& symbol, bool defined_by_user);

}  // namespace clinic::toolchain
