// Walks the call graph from each side, and reports the references that cross over.
#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/words.hpp"
#include "inspect/inspection.hpp"
#include "invalid_cuda.hpp"

namespace clinic::toolchain {
namespace {

bool names_lambda(std::string_view name) { return support::contains(name, "lambda") || support::contains(name, "$_"); }

bool is_lambda(const Node& function) {
    const std::string name = qualified_name(function.symbol);
    return support::contains(name, "lambda::") || support::contains(name, "$_");
}

/// Lambdas, members of local classes and thunks run wherever they are called from.
bool follows_caller(const Node& function) {
    return support::starts_with_any(function.symbol, "_ZZ _ZTh _ZTv _ZTc") || is_lambda(function);
}

std::string shown_name(const std::string& symbol) {
    std::string name = qualified_name(symbol);
    if (const std::size_t at = name.find("__cxx11::"); at != std::string::npos) name.erase(at, 9);
    return name;
}

/// All the members of one library class count as one subject.
std::string subject_of(const std::string& symbol) {
    const std::string name = qualified_name(symbol);
    const std::size_t member = name.rfind("::");
    return name.starts_with("std::") && member > 3 ? name.substr(0, member) : name;
}

class Walk {
public:
    explicit Walk(Inspection& inspection) : inspection_(inspection), outline_(inspection.outline) {}
    virtual ~Walk() = default;

    void run() {
        const std::vector<Node>& nodes = inspection_.object.nodes;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (nodes[node].is_code && is_root(nodes[node])) enter(node);
        }
        while (!pending_.empty()) {
            const Node& function = nodes[pending_.back()];
            pending_.pop_back();
            for (const Reference& reference : function.references) {
                if (!inspection_.target(reference).symbol.empty()) visit(function, reference);
            }
        }
    }

protected:
    virtual bool is_root(const Node& function) const = 0;
    virtual void visit(const Node& function, const Reference& reference) = 0;

    void enter(std::size_t node) {
        if (entered_.insert(node).second) pending_.push_back(node);
    }

    Inspection& inspection_;
    const Outline& outline_;

private:
    std::set<std::size_t> entered_;
    std::vector<std::size_t> pending_;
};

/// nvcc only warns about these, though the call cannot work.
report::Finding as_warning(report::Finding finding) {
    finding.severity = report::Severity::Note;
    finding.on_gpu = "nvcc builds this, but the program goes wrong without a word if that call is ever reached.";
    return finding;
}

std::string describe(const Node& function) {
    if (function.space == Space::Host) return "device code";
    return fmt::format("the {} `{}`",
                       function.space == Space::Kernel ? "kernel"
                       : function.space == Space::Both ? "__host__ __device__ function"
                                                       : "__device__ function",
                       shown_name(function.symbol));
}

class DeviceWalk : public Walk {
    using Walk::Walk;

    bool is_root(const Node& function) const override {
        return function.space == Space::Device || function.space == Space::Kernel;
    }

    void visit(const Node& function, const Reference& reference) override {
        const Node& target = inspection_.target(reference);
        if (target.is_code && target.space != Space::Host) return enter(reference.to);
        if (target.space != Space::Host || target.symbol.starts_with("__tsan_")) return;
        if (reference.is_call) return visit_call(function, reference);
        if (!target.is_code && is_host_variable(function, target)) report_variable(function, reference);
    }

    bool is_declared_for_device(const Node& target) const {
        const std::string name = plain_name(target.symbol);
        return !target.symbol.starts_with("_ZNS") && !target.symbol.starts_with("_ZSt") &&
               (outline_.device_names.count(name) != 0 || outline_.kernel_names.count(name) != 0);
    }

    bool is_host_variable(const Node& function, const Node& variable) const {
        // Statics of functions, their guards, virtual tables, and the compiler's and our own variables.
        if (support::starts_with_any(variable.symbol, "_ZZ _ZG _ZT __ _GLOBAL_ DW.") ||
            support::contains(variable.symbol, "__clinic") || support::is_listed(variable.symbol, kBuiltinVariables) ||
            variable.symbol == "warpSize" || is_declared_for_device(variable)) {
            return false;
        }
        if (!variable.defined) {
            return !is_device_library_function(variable.symbol) && !support::contains(demangled(variable.symbol), "(");
        }
        // nvcc lets device code use the value of a host constant, unless it is an array.
        return variable.writable ||
               (function.space != Space::Both && outline_.host_arrays.count(plain_name(variable.symbol)) != 0);
    }

    void report_variable(const Node& function, const Reference& reference) {
        const Node& variable = inspection_.target(reference);
        const std::optional<Site> site = inspection_.site(reference);
        if (!site || !site->wrapper.empty()) return;
        const std::string name = shown_name(variable.symbol);
        const bool stream = support::is_listed(name, "std::cout std::cerr stdout stderr");
        inspection_.add(
            name,
            invalid_cuda(site->place, fmt::format("{} uses `{}`, which is a host variable", describe(function), name),
                         stream ? device_alternative(variable.symbol, false)
                                : "The GPU has its own memory. Pass the value as a parameter, or "
                                  "declare the variable __constant__ or __device__."));
    }

    bool is_implicit(std::size_t node) {
        if (inspection_.debug.is_generated(node)) return true;
        const std::optional<Site> start = inspection_.debug.site(node, 0);
        return start && any_holds(outline_.defaulted_functions, start->place);
    }

    void visit_call(const Node& function, const Reference& call) {
        const Node& callee = inspection_.target(call);
        if (is_device_library_function(callee.symbol) || (!callee.defined && is_declared_for_device(callee))) return;
        // The container that it is made for comes next, and is the name that the user knows.
        if (qualified_name(callee.symbol).starts_with("std::allocator")) return;
        if (callee.defined && follows_caller(callee)) {
            if (function.space == Space::Kernel && is_lambda(callee)) check_lambda(function, call.to);
            return enter(call.to);
        }
        if (callee.defined && (inspection_.relaxed_constexpr || is_implicit(call.to))) return enter(call.to);

        const std::optional<Site> site = inspection_.site(call);
        if (!site) return;
        // Our headers' own functions are right by construction, unless they stand for a call of the host's API.
        if (!site->wrapper.empty() && !support::starts_with_any(callee.symbol, "cu __clinic_host_")) return;
        const std::string& symbol = site->wrapper.empty() ? callee.symbol : site->wrapper;
        const bool by_user = callee.defined ? inspection_.debug.site(call.to, 0).has_value()
                                            : outline_.host_names.count(plain_name(symbol)) != 0;
        report::Finding finding = invalid_cuda(
            site->place, fmt::format("{} calls `{}`, which is a host function", describe(function), shown_name(symbol)),
            device_alternative(symbol, by_user));
        inspection_.add(subject_of(symbol), function.space == Space::Both ? as_warning(finding) : finding);
    }

    void check_lambda(const Node& kernel, std::size_t lambda) {
        if (outline_.host_lambdas.empty() || !names_lambda(demangled(kernel.symbol))) return;
        const std::optional<Site> start = inspection_.debug.site(lambda, 0);
        if (!start || !any_holds(outline_.host_lambdas, start->place) ||
            any_holds(outline_.device_lambdas, start->place)) {
            return;
        }
        inspection_.add(
            inspection_.object.nodes[lambda].symbol,
            invalid_cuda(start->place, fmt::format("{} calls this lambda, which is host code", describe(kernel)),
                         "Write __device__ after its [ ], and give nvcc the flag --extended-lambda."));
    }
};

class HostWalk : public Walk {
    using Walk::Walk;

    bool is_root(const Node& function) const override {
        // Initialisers also construct the variables that live on the device.
        return function.space == Space::Host && !follows_caller(function) &&
               !support::contains(function.symbol, "_GLOBAL__sub") &&
               !support::contains(function.symbol, "__static_initialization") && !function.symbol.starts_with("__");
    }

    void visit(const Node& function, const Reference& reference) override {
        const Node& target = inspection_.target(reference);
        if (target.symbol.starts_with("__tsan_")) return;
        if (is_device_only(target, reference.is_call)) return report_use(function, reference);
        if (reference.is_call && target.defined && target.space != Space::Kernel) enter(reference.to);
    }

    bool is_device_only(const Node& target, bool called) const {
        if (target.defined) return called && target.space == Space::Device;
        if (target.symbol.starts_with("__clinic_device_")) return true;
        if (!called) return support::is_listed(target.symbol, kBuiltinVariables);
        const std::string name = plain_name(target.symbol);
        return outline_.device_only_names.count(name) != 0 && outline_.host_names.count(name) == 0 &&
               target.symbol.starts_with("_Z") && !support::starts_with_any(demangled(target.symbol), "std:: operator");
    }

    void report_use(const Node& function, const Reference& reference) {
        const std::optional<Site> site = inspection_.site(reference);
        if (!site || any_holds(outline_.device_lambdas, site->place)) return;
        // An implicit member belongs to the side that calls it, which here may be the device.
        if (function.space == Space::Host && !follows_caller(function) && is_generated(reference.from, *site)) return;
        const std::string& symbol = inspection_.target(reference).symbol;
        const std::string name = site->wrapper.empty() ? shown_name(symbol) : site->wrapper;
        const std::string user =
            function.space == Space::Both ? describe(function) + ", called from the host," : "host code";
        const std::string kernel_advice =
            function.space == Space::Both
                ? "Put the device's version under #ifdef __CUDA_ARCH__, or mark the function __device__ alone."
                : "If this function is meant to run on the GPU, mark it __global__ or __device__.";
        report::Finding finding = invalid_cuda(site->place, "", kernel_advice);
        if (symbol.starts_with("__clinic_device_") && symbol.ends_with("shared")) {
            finding.message = user + " declares a __shared__ variable, which only a block of threads can have";
        } else if (!reference.is_call || name.starts_with("__clinic")) {
            finding.message = fmt::format("{} uses {}, which exists only in device code", user,
                                          reference.is_call ? "a function" : "`" + name + "`");
        } else {
            finding.message = fmt::format("{} calls `{}`, which is a __device__ function", user, name);
            if (outline_.device_only_names.count(plain_name(symbol)) != 0 && function.space != Space::Both) {
                finding.cause = fmt::format("Mark `{}` __host__ __device__ to have it on both sides.", name);
            }
        }
        const bool in_shared_template =
            function.space == Space::Both && support::contains(demangled(function.symbol), "<");
        inspection_.add(function.space == Space::Host ? function.symbol : name,
                        in_shared_template && reference.is_call ? as_warning(finding) : finding);
    }

    bool is_generated(std::size_t node, const Site& site) {
        return inspection_.debug.is_generated(node) || any_holds(outline_.defaulted_functions, site.place);
    }
};

}  // namespace

void Inspection::add(const std::string& subject, report::Finding finding) {
    const auto same_line = [&finding](const report::Finding& earlier) { return earlier.place == finding.place; };
    const bool fresh = subjects.insert(subject + (finding.severity == report::Severity::Note ? " note" : "")).second;
    if (fresh && std::none_of(findings.begin(), findings.end(), same_line)) findings.push_back(std::move(finding));
}

void check_device_side(Inspection& inspection) { DeviceWalk(inspection).run(); }

void check_host_side(Inspection& inspection) { HostWalk(inspection).run(); }

}  // namespace clinic::toolchain
