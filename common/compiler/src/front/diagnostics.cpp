#include "front/diagnostics.hpp"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>

#include "clinic/support/words.hpp"
#include "device_library.hpp"
#include "front/cuda_errors.hpp"
#include "front/syntax_tree.hpp"

namespace clinic::compiler {
namespace {

constexpr int kMaxNotes = 3;
constexpr std::size_t kMaxMessageLength = 600;

/// An error of Clang's, with what its notes have added so far.
struct Error {
    unsigned id = 0;
    report::Problem problem;
    std::optional<BrokenRule> rule;
    const clang::FunctionDecl* caller = nullptr;
    std::string callee;  ///< As the source spells it.
    bool is_launch = false;
    int notes = 0;
};

std::string text_of(const clang::Diagnostic& diagnostic) {
    llvm::SmallString<256> text;
    diagnostic.FormatDiagnostic(text);
    return text.size() > kMaxMessageLength ? text.substr(0, kMaxMessageLength).str() + "..." : text.str().str();
}

/// Says in our words what is wrong with a launch, of which Clang's message gives little idea.
void explain_launch(report::Problem& problem, unsigned id, std::string_view line) {
    const bool opens = support::contains(line, "<<<");
    const bool closes = support::contains(line, ">>>");
    const bool is_syntax = id < clang::diag::DIAG_START_AST || id == clang::diag::err_typecheck_invalid_operands;
    const bool is_configuration = support::contains(problem.message, "execution configuration");
    if ((is_syntax && opens != closes && support::contains(line, "<<") && support::contains(line, ">>")) ||
        (is_configuration && problem.message.starts_with("too few"))) {
        problem.message = "this is not a complete kernel launch";
        problem.detail = "A launch is written kernel<<<blocks, threads>>>(arguments);";
    } else if (is_configuration || support::contains(problem.message, "__cudaPushCallConfiguration")) {
        problem.message =
            "a launch takes <<<blocks, threads, shared bytes, stream>>>: two numbers or dim3 values, then optionally a "
            "number and a cudaStream_t";
    }
}

class Diagnostics : public clang::DiagnosticConsumer {
public:
    Diagnostics(clang::CompilerInstance& instance, Verdict& verdict) : instance_(instance), verdict_(verdict) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
        DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
        if (level >= clang::DiagnosticsEngine::Error) add_error(diagnostic);
        if (level == clang::DiagnosticsEngine::Note && !errors_.empty()) add_note(errors_.back(), diagnostic);
    }

private:
    bool is_users(const clang::Diagnostic& diagnostic) const {
        const clang::SourceLocation at = diagnostic.getLocation();
        return at.isValid() && !sources().isInSystemHeader(sources().getFileLoc(at)) &&
               !sources().isWrittenInBuiltinFile(sources().getFileLoc(at));
    }

    const clang::SourceManager& sources() const { return instance_.getSourceManager(); }

    std::string_view line_at(clang::SourceLocation location) const {
        if (location.isInvalid()) return {};
        const auto [file, offset] = sources().getDecomposedLoc(sources().getFileLoc(location));
        const std::string_view text = sources().getBufferData(file);
        const std::size_t begin = text.substr(0, offset).rfind('\n') + 1;
        return text.substr(begin, text.find('\n', begin) - begin);
    }

    /// The function or the type that the error says cannot be called or constructed.
    std::string callee_in(const clang::Diagnostic& error, const std::string& message) const {
        if (error.getID() == clang::diag::err_ovl_no_viable_function_in_call && error.getNumRanges() > 0) {
            const llvm::StringRef spelt =
                clang::Lexer::getSourceText(error.getRange(0), sources(), instance_.getLangOpts());
            if (!spelt.empty()) return spelt.str();
        }
        const std::string quoted(support::between(message, "'", "'"));
        if (error.getID() == clang::diag::err_ovl_no_viable_function_in_init && !support::contains(quoted, "::"))
            return quoted + "::" + quoted;
        return error.getID() == clang::diag::err_ovl_no_viable_subscript ? quoted + "::operator[]" : quoted;
    }

    void add_error(const clang::Diagnostic& diagnostic) {
        if (diagnostic.getID() == clang::diag::fatal_too_many_errors) return;
        Error& error = errors_.emplace_back(Error{diagnostic.getID(), {.message = text_of(diagnostic)}});
        if (is_users(diagnostic)) error.problem.place = place_of(sources(), diagnostic.getLocation());
        if (error.id == clang::diag::err_bracket_depth_exceeded) {
            error.problem.message = fmt::format("brackets are nested more than {} deep", diagnostic.getArgUInt(0));
            error.problem.detail = "Split the expression, or move inner blocks into functions.";
            error.notes = kMaxNotes;
        }
        if (!instance_.hasSema() || !instance_.getLangOpts().CUDA) return;
        const std::string_view line = line_at(diagnostic.getLocation());
        error.caller = instance_.getSema().getCurFunctionDecl(true);
        error.callee = callee_in(diagnostic, error.problem.message);
        error.is_launch =
            support::contains(line, error.callee + "<<<") || support::contains(line, error.callee + " <<<");
        error.rule = rule_broken_by(diagnostic, error.caller, line);
        if (error.is_launch && error.id == clang::diag::err_ref_bad_target) error.rule = not_a_kernel(error.callee);
        // The overload for integers is the host's, and the others fit equally well.
        if (error.id == clang::diag::err_ovl_ambiguous_call && error.caller != nullptr &&
            !runs_on_host(*error.caller) && is_math_function(error.callee)) {
            error.rule = wrong_side_call(error.caller, error.callee, false);
        }
        if (error.id == clang::diag::err_kern_call_not_global_function) note_launched_function(diagnostic);
        explain_launch(error.problem, error.id, line);
    }

    void add_note(Error& error, const clang::Diagnostic& note) const {
        if (note.getID() == clang::diag::note_ovl_candidate_bad_target && !error.rule) {
            error.rule = error.is_launch           ? not_a_kernel(error.callee)
                         : error.caller != nullptr ? wrong_side_call(error.caller, error.callee, is_users(note))
                                                   : not_constant_initial_value();
        } else if (is_users(note) && error.problem.place.line == 0) {
            // An error inside a library is placed at the user's line that led there.
            error.problem.place = place_of(sources(), note.getLocation());
        } else if (is_users(note) && ++error.notes <= kMaxNotes) {
            const report::Place place = place_of(sources(), note.getLocation());
            error.problem.detail += fmt::format("{}{}:{}: note: {}", error.problem.detail.empty() ? "" : "\n",
                                                place.file, place.line, text_of(note));
        }
    }

    /// Later errors often follow from the first. Only the broken rules among them stand by themselves.
    void finish() override {
        if (!errors_.empty() && !errors_.front().rule) verdict_.problem = errors_.front().problem;
        // A kernel that returns a value is no kernel to Clang, so each launch of it would be refused too.
        bool has_refused_result = false;
        for (const Error& error : errors_) {
            has_refused_result |= error.id == clang::diag::err_kern_type_not_void_return;
            if (error.rule && !(has_refused_result && error.id == clang::diag::err_kern_call_not_global_function))
                verdict_.findings.push_back(
                    report::invalid_cuda(error.problem.place, error.rule->message, error.rule->advice));
        }
        for (const auto& body : launched_bodies_) {
            std::erase_if(verdict_.findings, [&](const report::Finding& finding) {
                return finding.place.file == body.first.file && finding.place.line >= body.first.line &&
                       finding.place.line <= body.second && finding.message.starts_with("host code");
            });
        }
    }

    /// A function that is launched has only lost its __global__, whatever its body then does wrong.
    void note_launched_function(const clang::Diagnostic& error) {
        const auto* function = reinterpret_cast<const clang::NamedDecl*>(error.getRawArg(0))->getAsFunction();
        if (function == nullptr || runs_on_device(*function) || function->getDefinition() == nullptr) return;
        const clang::SourceRange range = function->getDefinition()->getSourceRange();
        launched_bodies_.emplace_back(place_of(sources(), range.getBegin()), place_of(sources(), range.getEnd()).line);
    }

    clang::CompilerInstance& instance_;
    Verdict& verdict_;
    std::vector<Error> errors_;
    std::vector<std::pair<report::Place, int>> launched_bodies_;  ///< The first and the last line of each.
};

}  // namespace

std::unique_ptr<clang::DiagnosticConsumer> make_diagnostics(clang::CompilerInstance& instance, Verdict& verdict) {
    return std::make_unique<Diagnostics>(instance, verdict);
}

}  // namespace clinic::compiler
