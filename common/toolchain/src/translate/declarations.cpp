// Finds the functions and variables of namespaces and classes, and marks each with its space.
#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/words.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

struct Surroundings {
    std::string home = "::";
    bool in_class = false;
};

struct Head {
    Index begin = 0;  ///< After any template header.
    bool is_template = false;
    bool is_instantiation = false;
};

class DeclarationWalk {
public:
    explicit DeclarationWalk(Rewriter& rewriter)
        : rewriter_(rewriter), tokens_(rewriter.tokens), outline_(rewriter.result.outline) {}

    void walk(Span span, const Surroundings& around) {
        for (Index at = span.begin; at < span.end;) at = std::max(read_one(at, span.end, around), tokens_.next(at));
    }

private:
    /// Gives the token after the declaration.
    Index read_one(Index at, Index limit, const Surroundings& around) {
        if (tokens_.is_any(at, "public protected private") && tokens_.is(at + 1, ":")) return at + 2;
        const bool linkage = tokens_.is(at, "extern") && tokens_[at + 1].kind == TokenKind::Literal;
        if (tokens_.is(at, "namespace") || (tokens_.is(at, "inline") && tokens_.is(at + 1, "namespace")) ||
            (linkage && tokens_.is(at + 2, "{"))) {
            return read_namespace(at, limit, around);
        }
        const Head head = read_head(linkage ? at + 2 : at);
        const Index type_end = skip_specifiers(tokens_, head.begin);
        const Index members = tokens_.find(head.begin, std::min(type_end, limit), "{");
        if (members != kNowhere && tokens_.find(head.begin, members, "enum") == kNowhere) {
            walk({members + 1, tokens_[members].partner}, {around.home, true});
        }
        const Index stop = tokens_.find(type_end, limit, "; {");
        if (stop == kNowhere) return limit;
        const Declarator first = read_declarator(tokens_, {type_end, stop});
        const bool has_parameters = tokens_.is(first.name_end, "(") && first.name_end < stop &&
                                    tokens_[first.name_end + 1].kind != TokenKind::Literal;
        if (has_parameters &&
            !has({head.begin, first.name_begin}, "typedef using __constant__ __managed__ __shared__")) {
            return read_function(head, first, limit, around);
        }
        const Index end = tokens_.find(type_end, limit, ";");
        if (end == kNowhere) return limit;
        if (!around.in_class && tokens_.is(first.name_end, "["))
            outline_.host_arrays.insert(rewriter_.text(first.name));
        read_variables(head, {head.begin, end}, {head.begin, first.name_begin}, around);
        return end + 1;
    }

    Index read_namespace(Index at, Index limit, Surroundings around) {
        const Index open = tokens_.find(at, limit, "{ ;");
        if (!tokens_.is(open, "{")) return open + 1;
        for (Index part = at + 1; part < open && skip_attribute(tokens_, part) == part; ++part) {
            if (tokens_.is_name(part) && !tokens_.is(part, "namespace")) around.home += rewriter_.text(part) + "::";
        }
        walk({open + 1, tokens_[open].partner}, around);
        return tokens_.next(open);
    }

    Head read_head(Index at) const {
        Head head{.begin = tokens_.is(at, "extern") && tokens_.is(at + 1, "template") ? at + 1 : at};
        while (tokens_.is(head.begin, "template")) {
            const Index after = skip_template_arguments(tokens_, head.begin + 1);
            head.is_template = true;
            head.is_instantiation = after == kNowhere;
            head.begin = head.is_instantiation ? head.begin + 1 : after;
        }
        return head;
    }

    bool has(Span span, std::string_view keywords) const {
        return tokens_.find(span.begin, span.end, keywords) != kNowhere;
    }

    /// The attribute leads the declaration, since next to a type it would apply to the type.
    void mark(const Head& head, Space space) {
        if (head.is_instantiation || rewriter_.is_plain()) return;
        Index at = head.begin;
        for (Index next = at; tokens_.is_any(next, kSpaceKeywords) || skip_attribute(tokens_, next) != next;) {
            const bool must_come_first = tokens_.is_any(next, "[ alignas");
            next = std::max(skip_attribute(tokens_, next), next + 1);
            if (must_come_first) at = next;
        }
        rewriter_.insert_before(at, fmt::format(" __attribute__((aligned({}))) ", static_cast<int>(space)));
    }

    /// The body's brace or the closing semicolon.
    Index end_of_function_head(Index parameters, Index limit) const {
        Index stop = tokens_.find(parameters, limit, "; { :");
        if (!tokens_.is(stop, ":")) return stop;
        do {
            stop = tokens_.find(tokens_.next(stop), limit, "; {");
        } while (tokens_.is(stop, "{") && !tokens_.is_any(stop - 1, ") } ..."));
        return stop;
    }

    Index read_function(const Head& head, const Declarator& declarator, Index limit, const Surroundings& around) {
        const Index stop = end_of_function_head(declarator.name_end, limit);
        if (stop == kNowhere) return limit;
        Function function{.head = {head.begin, stop},
                          .name = rewriter_.text(declarator.name),
                          .parameters = declarator.name_end,
                          .body = tokens_.is(stop, "{") ? stop : kNowhere};
        if (has(function.head, "__global__")) {
            function.space = Space::Kernel;
            check_kernel(function, around);
        } else if (has(function.head, "__device__")) {
            function.space = has(function.head, "__host__") ? Space::Both : Space::Device;
        }
        record(function);
        if (function.space != Space::Host) mark(head, function.space);
        if (tokens_.is(stop - 1, "default")) outline_.defaulted_functions.push_back(rewriter_.lines(function.head));
        if (function.body == kNowhere) return stop + 1;

        // A definition may leave out the keyword that its declaration had.
        if (function.space == Space::Host && outline_.device_names.count(function.name) != 0 &&
            declarator.name != declarator.name_begin) {
            function.space = Space::Both;
        }
        if (function.space == Space::Kernel) rewrite_kernel(rewriter_, function);
        rewrite_body(rewriter_, function);
        return tokens_.next(stop);
    }

    void record(const Function& function) {
        if (function.space == Space::Host && has(function.head, "constexpr"))
            outline_.constexpr_host_names.insert(function.name);
        if (function.space == Space::Kernel) outline_.kernel_names.insert(function.name);
        if (function.space == Space::Device) outline_.device_only_names.insert(function.name);
        if (function.space == Space::Device || function.space == Space::Both)
            outline_.device_names.insert(function.name);
        if (function.space == Space::Host || function.space == Space::Both) outline_.host_names.insert(function.name);
    }

    void check_kernel(const Function& kernel, const Surroundings& around) {
        if (around.in_class && !has(kernel.head, "friend")) {
            rewriter_.refuse(kernel.parameters,
                             fmt::format("the kernel `{}` cannot be a member of a class", kernel.name),
                             "Move it out of the class, and pass it what it needs as parameters.");
        } else if (has(kernel.head, "__device__ __host__")) {
            rewriter_.refuse(kernel.parameters,
                             fmt::format("`{}` cannot be __global__ and also __device__ or __host__", kernel.name),
                             "Keep __global__ for a function that the host launches, and __device__ for one that a "
                             "kernel calls.");
        }
    }

    void read_variables(const Head& head, Span declaration, Span specifiers, const Surroundings& around) {
        if (!has(specifiers, "__device__ __constant__ __managed__ __shared__") || has(specifiers, "typedef using"))
            return;
        if (around.in_class) {
            if (!has(specifiers, "static") || has(specifiers, "const constexpr")) return;
            return rewriter_.refuse(specifiers.end, "a static member of a class cannot be placed in device memory",
                                    "Declare the variable outside the class.");
        }
        if (has(specifiers, "__shared__")) return rewrite_shared(rewriter_, declaration, around.home);

        const bool constant = has(specifiers, "__constant__");
        const bool managed = has(specifiers, "__managed__");
        mark(head, managed ? Space::ManagedVariable : constant ? Space::ConstantVariable : Space::DeviceVariable);
        for (const Declarator& variable : read_declarators(tokens_, declaration)) {
            if (variable.name == kNowhere) continue;
            outline_.device_names.insert(rewriter_.text(variable.name));
            if (head.is_template || rewriter_.is_plain() || (has(specifiers, "extern") && !variable.initialised))
                continue;
            const report::Place place = tokens_.place(variable.name);
            outline_.variables[rewriter_.text(variable.name)] = {place, has(variable.span, "=")};
            rewriter_.insert_after(declaration.end,
                                   fmt::format(" static ::__clinic::Variable __clinic_variable_{}({}, \"{}\", "
                                               "::__clinic::VariableSpace::{}, {}, {});",
                                               variable.name, tokens_.spelling(variable.name_begin, variable.name_end),
                                               tokens_[variable.name].text,
                                               managed    ? "Managed"
                                               : constant ? "Constant"
                                                          : "Device",
                                               support::c_string(place.file), place.line));
        }
    }

    Rewriter& rewriter_;
    const Tokens& tokens_;
    Outline& outline_;
};

}  // namespace

void rewrite_declarations(Rewriter& rewriter) {
    note_array_types(rewriter);
    DeclarationWalk(rewriter).walk({0, rewriter.tokens.size()}, {});
}

}  // namespace clinic::toolchain
