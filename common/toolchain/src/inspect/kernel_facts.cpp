// What each kernel can reach: its shared memory, and the operations that the race check must prepare for.
#include <fmt/core.h>

#include <cstring>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "inspect/inspection.hpp"
#include "invalid_cuda.hpp"

namespace clinic::toolchain {
namespace {

constexpr std::uint64_t kMaxStaticSharedBytes = std::uint64_t{48} << 10;
constexpr std::uint64_t kMaxConstantBytes = std::uint64_t{64} << 10;

bool is_kernel_code(const Node& node) { return node.is_code && node.space == Space::Kernel; }

/// One reference to each node that the roots lead to. A kernel that they launch is a world of its own.
std::vector<Reference> reachable(const ObjectFile& object, std::vector<std::size_t> pending) {
    std::vector<Reference> found;
    std::set<std::size_t> seen;
    while (!pending.empty()) {
        const Node& node = object.nodes[pending.back()];
        pending.pop_back();
        for (const Reference& reference : node.references) {
            const Node& target = object.nodes[reference.to];
            if (is_kernel_code(target) || !seen.insert(reference.to).second) continue;
            found.push_back(reference);
            if (target.is_code) pending.push_back(reference.to);
        }
    }
    return found;
}

bool is_shared_storage(const Node& node) { return !node.is_code && support::contains(node.symbol, "__clinic_shared_"); }

std::uint64_t shared_bytes(const ObjectFile& object, const std::vector<Reference>& reached) {
    std::uint64_t bytes = 0;
    for (const Reference& reference : reached) {
        if (is_shared_storage(object.nodes[reference.to])) bytes += object.nodes[reference.to].size;
    }
    return bytes;
}

/// Any function whose address is taken may be called by any kernel.
std::vector<std::size_t> indirect_callees(const ObjectFile& object) {
    std::vector<std::size_t> callees;
    for (const Node& node : object.nodes) {
        for (const Reference& reference : node.references) {
            const Node& target = object.nodes[reference.to];
            if (!reference.is_call && target.is_code && !is_kernel_code(target)) callees.push_back(reference.to);
        }
    }
    return callees;
}

/// Whether blocks that call this could not run side by side on the CPU's cores.
bool needs_whole_device(std::string_view symbol) {
    if (symbol.starts_with("__clinic_device_"))
        return !support::is_listed(symbol.substr(16), "barrier warp atomic shared dynamic_shared");
    for (const std::string_view prefix : {"cuda", "__tsan_volatile", "_Zn", "_Zd"}) {
        if (symbol.starts_with(prefix)) return true;
    }
    return support::is_listed(
        symbol, "printf malloc free clock __assert_fail __clinic_push_launch __clinic_removed __clinic_unsupported");
}

void add_ordering(const Inspection& inspection, const std::vector<Reference>& reached, KernelFacts& facts) {
    for (const Reference& reference : reached) {
        const Node& target = inspection.target(reference);
        if (target.defined) continue;
        const bool elsewhere = inspection.outline.device_names.count(plain_name(target.symbol)) != 0;
        if (elsewhere || needs_whole_device(target.symbol)) facts.is_self_contained = 0;
        if (elsewhere || target.symbol == "__clinic_device_fence") facts.reaches_fence = 1;
        if (elsewhere || support::is_listed(target.symbol, "__clinic_device_warp __clinic_device_group_barrier")) {
            facts.reaches_warp_order = 1;
        }
    }
}

void check_shared_size(Inspection& inspection, std::size_t kernel) {
    const std::vector<Reference> reached = reachable(inspection.object, {kernel});
    const std::uint64_t bytes = shared_bytes(inspection.object, reached);
    if (bytes <= kMaxStaticSharedBytes) return;
    const Reference* largest = nullptr;
    for (const Reference& reference : reached) {
        const Node& target = inspection.target(reference);
        if (is_shared_storage(target) && (largest == nullptr || target.size > inspection.target(*largest).size)) {
            largest = &reference;
        }
    }
    const std::optional<Site> site = largest != nullptr ? inspection.site(*largest) : std::nullopt;
    const std::string name = qualified_name(inspection.object.nodes[kernel].symbol);
    inspection.add(
        "shared memory of " + name,
        invalid_cuda(site ? site->place : report::Place{},
                     fmt::format("the kernel `{}` declares {} bytes of shared memory, and the limit is {} (48 KiB)",
                                 name, bytes, kMaxStaticSharedBytes),
                     "Use smaller tiles. More than that must be `extern __shared__`, and asked for with "
                     "cudaFuncSetAttribute."));
}

/// Code that runs before main names each device variable once, to announce it. A second time initialises it.
bool is_initialised_by_code(const ObjectFile& object, std::size_t variable) {
    int uses = 0;
    for (const Node& node : object.nodes) {
        if (!support::contains(node.symbol, "__static_initialization") &&
            !node.symbol.starts_with("__cxx_global_var_init"))
            continue;
        for (const Reference& reference : node.references) uses += reference.to == variable ? 1 : 0;
    }
    return uses > 1 && object.nodes[variable].zero_filled;
}

}  // namespace

void check_device_storage(Inspection& inspection) {
    std::uint64_t constant_bytes = 0;
    for (std::size_t index = 0; index < inspection.object.nodes.size(); ++index) {
        const Node& node = inspection.object.nodes[index];
        if (is_kernel_code(node)) check_shared_size(inspection, index);
        if (node.is_code || node.space == Space::Host) continue;
        const auto variable = inspection.outline.variables.find(plain_name(node.symbol));
        if (variable == inspection.outline.variables.end()) continue;
        const report::Place& place = variable->second.place;
        if (variable->second.assigned && is_initialised_by_code(inspection.object, index)) {
            inspection.add(
                node.symbol,
                invalid_cuda(place, fmt::format("the initial value of `{}` is not a constant", variable->first),
                             "No code runs to initialise a variable on the device. Compute the value on "
                             "the host and copy it with cudaMemcpyToSymbol."));
        }
        if (node.space == Space::ConstantVariable && (constant_bytes += node.size) > kMaxConstantBytes) {
            inspection.add(
                "constant memory",
                invalid_cuda(place,
                             fmt::format("with `{}` the file has {} bytes of __constant__ variables, and the "
                                         "limit is {} (64 KiB)",
                                         variable->first, constant_bytes, kMaxConstantBytes),
                             "Keep large tables in __device__ variables, or in memory from cudaMalloc."));
        }
    }
}

std::map<std::string, KernelFacts> find_kernel_facts(const Inspection& inspection, bool open_world) {
    const ObjectFile& object = inspection.object;
    KernelFacts of_any_kernel{.reaches_fence = open_world ? 1U : 0U, .reaches_warp_order = open_world ? 1U : 0U};
    add_ordering(inspection, reachable(object, indirect_callees(object)), of_any_kernel);
    std::vector<std::size_t> device_callees = indirect_callees(object);
    std::erase_if(device_callees, [&](std::size_t callee) { return object.nodes[callee].space != Space::Device; });
    of_any_kernel.is_self_contained = !open_world && device_callees.empty() ? 1 : 0;
    std::map<std::string, KernelFacts> all;
    for (std::size_t index = 0; index < object.nodes.size(); ++index) {
        if (!is_kernel_code(object.nodes[index])) continue;
        const std::vector<Reference> reached = reachable(object, {index});
        KernelFacts& facts = all[object.nodes[index].symbol] = of_any_kernel;
        facts.static_shared_bytes = static_cast<unsigned>(shared_bytes(object, reached));
        add_ordering(inspection, reached, facts);
    }
    return all;
}

void write_kernel_facts(const ObjectFile& object, const std::map<std::string, KernelFacts>& facts) {
    std::string bytes = support::read_file(object.path).value_or("");
    for (const Node& kernel : object.nodes) {
        const auto known = facts.find(kernel.symbol);
        if (known == facts.end()) continue;
        for (const Reference& reference : kernel.references) {
            const Node& record = object.nodes[reference.to];
            if (support::contains(record.symbol, "__clinic_facts") &&
                record.file_offset + sizeof(KernelFacts) <= bytes.size()) {
                std::memcpy(&bytes[record.file_offset], &known->second, sizeof(KernelFacts));
            }
        }
    }
    support::write_file(object.path, bytes);
}

}  // namespace clinic::toolchain
