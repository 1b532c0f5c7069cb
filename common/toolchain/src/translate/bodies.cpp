// One walk over a function's statements.
#include <fmt/core.h>

#include <set>

#include "clinic/support/words.hpp"
#include "inspect/inspection.hpp"
#include "translate/rewriter.hpp"

namespace clinic::toolchain {
namespace {

bool is_builtin_atomic(std::string_view name) {
    return name.starts_with("atomic") &&
           support::is_listed(name.substr(6, name.find('_') - 6), "Add Sub Exch Min Max Inc Dec CAS And Or Xor");
}

class BodyWalk {
public:
    BodyWalk(Rewriter& rewriter, const Function& function)
        : rewriter_(rewriter), tokens_(rewriter.tokens), outline_(rewriter.result.outline), function_(function) {}

    void run() {
        const Index end = tokens_[function_.body].partner;
        // C++ lets no jump pass a variable with a destructor, and allows none in a constexpr function.
        arrays_can_move_ = !tokens_.uses(function_.body, end, "goto") &&
                           !tokens_.uses(function_.head.begin, function_.head.end, "constexpr");
        if (function_.space != Space::Host) bind_shared(rewriter_, function_.head, function_.body, function_.body);
        for (Index at = function_.body + 1; at < end; ++at) {
            if (const Index body = lambda_body(tokens_, at); body != kNowhere) enter_lambda(at, body);
            if (tokens_.is(at, "__shared__") && !rewriter_.is_replaced(at)) declare_shared(at);
            if (!tokens_.is_name(at) || !tokens_.is_users(at)) continue;
            if (tokens_.is_any(at, "__device__ __constant__ __managed__")) check_local_variable(at);
            if (tokens_.is_any(at, kBuiltinVariables)) note_assignment(at);
            if (space_at(at) != Space::Host) visit_device_name(at);
        }
    }

private:
    Space space_at(Index at) const { return at < marked_lambda_end_ ? marked_lambda_space_ : function_.space; }

    void enter_lambda(Index start, Index body) {
        if (space_at(start) == Space::Host && tokens_.find(start, body, "__device__") != kNowhere) {
            marked_lambda_end_ = tokens_[body].partner;
            marked_lambda_space_ = tokens_.find(start, body, "__host__") != kNowhere ? Space::Both : Space::Device;
        }
        lambda_bodies_.insert(body);
        const bool on_host = space_at(start) == Space::Host;
        (on_host ? outline_.host_lambdas : outline_.device_lambdas)
            .push_back(rewriter_.lines({start, tokens_[body].partner + 1}));
        if (!on_host) bind_shared(rewriter_, {start, body}, body, function_.head.begin);
    }

    /// The statement around `at`, without its semicolon. Empty when there is none.
    Span statement_around(Index at) const {
        Index begin = at;
        while (begin - 1 > tokens_[at].enclosing && !tokens_.is_any(begin - 1, "; } : else do") &&
               !ends_condition(tokens_, begin - 1)) {
            begin = tokens_.is_any(begin - 1, ") ]") ? tokens_[begin - 1].partner : begin - 1;
        }
        const Index end = tokens_.find(at, tokens_[tokens_[at].enclosing].partner, ";");
        return end == kNowhere || !tokens_.is(tokens_[at].enclosing, "{") ? Span{} : Span{begin, end};
    }

    void declare_shared(Index keyword) {
        const Span statement = statement_around(keyword);
        if (statement.begin == statement.end) return;
        rewriter_.erase({keyword, keyword + 1});
        rewrite_shared(rewriter_, statement, "");
    }

    void check_local_variable(Index keyword) {
        const Span statement = statement_around(keyword);
        if (tokens_.find(statement.begin, statement.end, "static extern __shared__ (") != kNowhere ||
            statement.begin == statement.end || skip_specifiers(tokens_, statement.begin) <= keyword) {
            return;
        }
        rewriter_.refuse(keyword,
                         fmt::format("a {} variable cannot be declared inside a function", tokens_[keyword].text),
                         "It lives as long as the program does. Declare it outside every function.");
    }

    void note_assignment(Index at) {
        const Index after = tokens_.is(at + 1, ".") ? at + 3 : at + 1;
        if (tokens_.is_any(after, "= += -= *= /= %= ++ --") || tokens_.is_any(at - 1, "++ --")) {
            outline_.builtin_assignments.push_back(rewriter_.lines({at, after}));
        }
    }

    /// Whether the brace at `open` starts statements, as opposed to members, cases or an initialiser.
    bool opens_block(Index open) const {
        if (open == function_.body || lambda_bodies_.count(open) != 0) return true;
        if (!tokens_.is(open, "{")) return false;
        if (ends_condition(tokens_, open - 1)) return !tokens_.is(tokens_[open - 1].partner - 1, "switch");
        return tokens_.is_any(open - 1, "else do ; } :") || (tokens_.is(open - 1, "{") && opens_block(open - 1));
    }

    void visit_device_name(Index at) {
        const bool device_only = space_at(at) != Space::Both;
        if (tokens_.is_any(at - 1, "{ } ;") && opens_block(tokens_[at].enclosing)) {
            const Span statement = statement_around(at);
            if (statement.begin != statement.end) rewrite_local_variables(rewriter_, statement, arrays_can_move_);
        }
        if (tokens_.is(at - 1, "::") && !rewriter_.is_plain()) unqualify_shared(rewriter_, at);
        // Unlike decltype, this does not show that the variable has become a reference.
        if (tokens_.is(at, "decltype") && tokens_.is(at + 3, ")") &&
            rewriter_.references.contains(rewriter_.text(at + 2))) {
            rewriter_.replace(at, "__typeof__");
        }
        if (is_builtin_atomic(tokens_[at].text)) discard_unused_result(at);
        if (tokens_.is_any(at, "asm __asm__ __asm") && (device_only || !rewriter_.options.host_side_only)) {
            replace_assembly(at);
        }
        if (device_only) check_host_only_syntax(at);
    }

    void discard_unused_result(Index at) {
        const Index after = tokens_.next(at + 1);
        const bool starts_statement = tokens_.is_any(at - 1, "{ } ; else do") || ends_condition(tokens_, at - 1) ||
                                      (tokens_.is(at - 1, ")") && tokens_.is(at - 2, "void"));
        if (rewriter_.is_plain() || !starts_statement || !tokens_.is(at + 1, "(") || !tokens_.is(after, ";") ||
            !tokens_.is(tokens_[at].enclosing, "{")) {
            return;
        }
        // The mark applies to whichever atomic comes next, which could be one inside the arguments or the callee.
        for (Index inner = at; inner < after; ++inner) {
            const std::string_view name = tokens_[inner].text;
            const bool may_run_atomic =
                (inner > at && is_builtin_atomic(name)) || outline_.device_names.count(name) != 0;
            if (may_run_atomic && tokens_.is_any(inner + 1, "( <")) return;
        }
        rewriter_.insert_before(at, "(__clinic_discard_next_atomic(), ");
        rewriter_.insert_after(after - 1, ")");
    }

    /// Only a program that reaches the statement is beyond us.
    void replace_assembly(Index at) {
        const Index open = tokens_.find(at, at + 4, "(");
        if (open == kNowhere || (tokens_.is(open + 1, "\"\"") && tokens_.is_any(open + 2, ": :: )"))) return;
        rewriter_.erase({at, tokens_.next(open)});
        rewriter_.replace(at, "__clinic_unsupported(\"inline PTX\")");
    }

    void check_host_only_syntax(Index at) {
        if (tokens_.is_any(at, "throw try")) {
            rewriter_.refuse(at, fmt::format("device code cannot use `{}`", tokens_[at].text),
                             "A GPU has no exceptions. Store an error code in device memory, or use assert.");
        }
        if (!rewriter_.options.relaxed_constexpr) check_folded_call(at);
    }

    /// The compiler works these out by itself, so the object file does not show them.
    void check_folded_call(Index at) {
        const std::string_view name = tokens_[at].text;
        if (tokens_.is(at - 1, "=") && tokens_.is(at + 1, "(") && outline_.constexpr_host_names.count(name) != 0 &&
            outline_.device_names.count(name) == 0 && !is_device_library_function(std::string(name)) &&
            !support::is_listed(name, "min max")) {
            rewriter_.refuse(at, fmt::format("device code calls `{}`, which is a host function", name),
                             "Being constexpr is not enough for nvcc. Mark it __host__ __device__ as well.");
        }
        if (name != "numeric_limits" || tokens_.is(at - 4, "cuda")) return;
        const Index after = skip_template_arguments(tokens_, at + 1);
        if (tokens_.is(after, "::") && tokens_.is(after + 2, "(")) {
            rewriter_.refuse(at,
                             fmt::format("device code calls `std::numeric_limits::{}`, which is a host function",
                                         tokens_[after + 1].text),
                             "Use a macro such as INT_MAX or FLT_MAX, or a constexpr variable outside the function.");
        }
    }

    Rewriter& rewriter_;
    const Tokens& tokens_;
    Outline& outline_;
    const Function& function_;
    std::set<Index> lambda_bodies_;
    Index marked_lambda_end_ = 0;
    Space marked_lambda_space_ = Space::Device;
    bool arrays_can_move_ = true;
};

}  // namespace

void rewrite_body(Rewriter& rewriter, const Function& function) { BodyWalk(rewriter, function).run(); }

}  // namespace clinic::toolchain
