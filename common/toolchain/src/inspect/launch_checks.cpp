#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "clinic/support/words.hpp"
#include "inspect/inspection.hpp"
#include "invalid_cuda.hpp"

namespace clinic::toolchain {
namespace {

bool is_kernel(const Outline& outline, const Node& function) {
    if (function.defined || function.symbol.starts_with("__")) return function.space == Space::Kernel;
    const std::string name = plain_name(function.symbol);
    return outline.kernel_names.count(name) != 0 && outline.host_names.count(name) == 0 &&
           outline.device_names.count(name) == 0 && !demangled(function.symbol).starts_with("std::");
}

void check_plain_calls(Inspection& inspection, const Node& function) {
    bool configured = false;
    bool maybe_spent = false;  // A launch through a pointer names no kernel, and leaves `configured` set.
    for (const Reference& call : function.references) {
        const Node& callee = inspection.target(call);
        if (callee.symbol == "__clinic_pop_launch") maybe_spent = true;
        if (callee.symbol == "__clinic_push_launch") {
            configured = true;
            maybe_spent = false;
        }
        if (!call.is_call || !is_kernel(inspection.outline, callee)) continue;
        const bool had_configuration = std::exchange(configured, false);
        if (had_configuration && !maybe_spent) continue;
        const std::optional<Site> site = inspection.site(call);
        const std::vector<LaunchSite>& launches = inspection.outline.launches;
        if (!site || std::any_of(launches.begin(), launches.end(),
                                 [&site](const LaunchSite& launch) { return launch.lines.holds(site->place); })) {
            continue;
        }
        const std::string name = qualified_name(callee.symbol);
        inspection.add(
            "call of " + name,
            invalid_cuda(site->place, fmt::format("the kernel `{}` is called like an ordinary function", name),
                         fmt::format("A kernel needs to know how many threads to run: {}<<<blocks, "
                                     "threads>>>(...). A helper for other kernels is marked __device__.",
                                     name)));
    }
}

/// The translator gives a prologue only to a definition that has the keyword.
void check_definition(Inspection& inspection, std::size_t node) {
    const Node& function = inspection.object.nodes[node];
    const auto is_facts = [&inspection](const Reference& reference) {
        return support::contains(inspection.target(reference).symbol, "__clinic_facts");
    };
    if (function.space != Space::Kernel ||
        std::any_of(function.references.begin(), function.references.end(), is_facts))
        return;
    const std::optional<Site> site = inspection.debug.site(node, 0);
    if (!site || inspection.outline.kernel_names.count(plain_name(function.symbol)) == 0) return;
    inspection.add(function.symbol, invalid_cuda(site->place,
                                                 fmt::format("`{}` was declared __global__, but is defined without it",
                                                             qualified_name(function.symbol)),
                                                 "A kernel's definition needs the keyword too."));
}

/// Only a direct call on the launch's lines proves that the name is a function's, and not a pointer's.
void check_launched_function(Inspection& inspection, const LaunchSite& launch, const Node& function) {
    for (const Reference& call : function.references) {
        const std::string& symbol = inspection.target(call).symbol;
        if (!call.is_call || !support::contains(symbol, launch.callee) || plain_name(symbol) != launch.callee) continue;
        const std::optional<Site> site = inspection.site(call);
        if (!site || !launch.lines.holds(site->place)) continue;
        inspection.add(
            "launch of " + launch.callee,
            invalid_cuda(launch.lines.first, fmt::format("`{}` is launched, but it is not a kernel", launch.callee),
                         fmt::format("Only a __global__ function can be launched with <<< >>>. Mark `{}` "
                                     "__global__.",
                                     launch.callee)));
    }
}

}  // namespace

void check_launches(Inspection& inspection) {
    const Outline& outline = inspection.outline;
    for (const LaunchSite& launch : outline.launches) {
        if (launch.callee.empty() || outline.kernel_names.count(launch.callee) != 0) continue;
        if (outline.host_names.count(launch.callee) == 0 && outline.device_names.count(launch.callee) == 0) continue;
        for (const Node& function : inspection.object.nodes) check_launched_function(inspection, launch, function);
        // What the function's body does wrong follows from the missing keyword.
        for (const Symbol& symbol : inspection.object.symbols) {
            if (inspection.subjects.count("launch of " + launch.callee) != 0 &&
                plain_name(symbol.name) == launch.callee) {
                inspection.subjects.insert(symbol.name);
            }
        }
    }
    for (std::size_t node = 0; node < inspection.object.nodes.size(); ++node) {
        check_definition(inspection, node);
        check_plain_calls(inspection, inspection.object.nodes[node]);
    }
}

}  // namespace clinic::toolchain
