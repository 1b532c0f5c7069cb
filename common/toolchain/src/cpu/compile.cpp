// One source to one object: preprocess, translate, compile, inspect.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <tuple>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "cpu/objects.hpp"
#include "cpu/unsupported.hpp"
#include "diagnostics.hpp"
#include "inspect/inspection.hpp"
#include "line_markers.hpp"
#include "steps.hpp"
#include "translate/passed_structures.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPreprocessedBytes = std::size_t{64} << 20;
constexpr std::size_t kMaxListingBytes = std::size_t{256} << 20;

/// Such a macro is meant for system headers. Any other is defined after ours, whose own names it could clash with.
bool configures_headers(const std::string& definition) {
    return support::starts_with_any(definition, "_ NDEBUG CUDA_API_");
}

support::Words include_flags(const BuildRequest& request) {
    support::Words flags;
    for (const std::string& folder : request.include_folders) {
        // Makefiles often name the real toolkit's headers, which must not hide ours.
        if (!fs::exists(request.directory / folder / "crt/host_defines.h")) support::append(flags, {"-I", folder});
    }
    const fs::path toolkit = find_toolkit().value_or("/usr/local/cuda");
    if (fs::exists(toolkit / "include/cccl/thrust"))
        support::append(flags, {"-idirafter", (toolkit / "include/cccl").string()});
    return flags;
}

bool declares_texture_reference(std::string_view text) {
    return support::contains(text, "\ntexture<") || support::contains(text, "\ntexture <") ||
           support::contains(text, " texture<");
}

/// The result of compiling a .cu file for the host's side or for the device's.
struct Side {
    Build build;
    std::unique_ptr<Inspection> inspection;
};

class UnitCompiler {
public:
    UnitCompiler(const Compiler& compiler, const BuildRequest& request, const Unit& unit)
        : compiler_(compiler), request_(request), unit_(unit) {}

    Compiled run() {
        command_ = checking_command(compiler_, unit_.language == Language::C ? "c" : "c++");
        std::string macros;
        for (std::string definition : request_.definitions) {
            if (configures_headers(definition)) {
                command_.push_back("-D" + definition);
                continue;
            }
            const std::size_t equals = definition.find('=');
            macros += "#define " +
                      (equals == std::string::npos ? definition + " 1" : definition.replace(equals, 1, " ")) + "\n";
        }
        staged_ = stage_source(request_, unit_.source, unit_.stem, macros, unit_.appended_text);
        if (staged_.problem) return {failed(*staged_.problem)};
        support::append(command_, request_.compile_flags);
        result_.uses_openmp = support::contains(staged_.text, "<omp.h>");
        if (result_.uses_openmp) command_.emplace_back("-fopenmp");
        result_.object = file(".o");
        result_.build = unit_.language == Language::Cuda ? compile_cuda() : compile_host_code();
        return result_;
    }

private:
    std::string file(const std::string& ending) const {
        return fs::absolute(request_.output_folder / (unit_.stem + ending));
    }

    support::ProcessResult run_compiler(const support::Words& arguments) const {
        support::Words command = command_;
        support::append(command, arguments);
        return run_step(request_, command);
    }

    Build explain(const report::Problem& problem) const {
        return judge_compile_error(with_pasted_character(problem, request_));
    }

    /// Gives the text, or nothing after storing the failure.
    std::optional<std::string> preprocess(support::Words arguments, Build& failure) const {
        support::append(arguments, prefixed("-iquote", staged_.header_folders));
        support::append(arguments, include_flags(request_));
        for (const std::string& header : unit_.included_first) support::append(arguments, {"-include", header});
        support::append(arguments, {"-E", "-x", unit_.language == Language::C ? "c" : "c++", staged_.path.string(),
                                    "-o", file(".ii")});
        const support::ProcessResult step = run_compiler(arguments);
        std::optional<std::string> text =
            step.succeeded() ? support::read_file(file(".ii"), kMaxPreprocessedBytes) : std::nullopt;
        if (text) {
            text = with_files_named_as_given(*text, unit_.source);
        } else if (step.succeeded()) {
            failure = failed(
                {{unit_.source, 0},
                 fmt::format("with its macros expanded the file is larger than {} MiB", kMaxPreprocessedBytes >> 20)});
        } else {
            failure = explain(first_error(step, unit_.source));
        }
        return text;
    }

    support::ProcessResult compile_text(const std::string& text, support::Words output) const {
        support::write_file(file(".ii"), text);
        support::append(output, {"-x", unit_.language == Language::C ? "cpp-output" : "c++-cpp-output", file(".ii")});
        return run_compiler(output);
    }

    support::ProcessResult compile_translation(const Translation& translation, const std::string& object) const {
        if (compiler_.is_clang) return compile_text(translation.text, {"-c", "-o", object});
        const std::string listing = file(".listing");
        support::ProcessResult step =
            compile_text(translation.text, {"-c", "-o", object, std::string(kListingFlag) + listing});
        const std::optional<std::string> marked = mark_passed_structures(
            translation.text, translation.outline, support::read_file(listing, kMaxListingBytes).value_or(""));
        fs::remove(listing);
        // If a mark is out of place, the program still runs, with those loads unseen.
        if (step.succeeded() && marked && compile_text(*marked, {"-c", "-o", file(".marked.o")}).succeeded()) {
            fs::rename(file(".marked.o"), object);
        }
        return step;
    }

    void note_dependencies(const support::Words& files) {
        for (const std::string& name : files) {
            if (fs::is_regular_file(request_.directory / name) && name != staged_.path &&
                !name.ends_with("/prelude.h") &&
                std::find(result_.dependencies.begin(), result_.dependencies.end(), name) ==
                    result_.dependencies.end()) {
                result_.dependencies.push_back(name);
            }
        }
    }

    Build compile_host_code() {
        Build failure;
        const std::optional<std::string> text = preprocess({}, failure);
        if (!text) return failure;
        note_dependencies(users_files(*text));
        const support::ProcessResult step = compile_text(*text, {"-c", "-o", result_.object});
        return step.succeeded() ? Build{} : explain(first_error(step, unit_.source));
    }

    bool mentions_architecture() const {
        return std::any_of(result_.dependencies.begin(), result_.dependencies.end(), [this](const std::string& name) {
            const std::string bytes = support::read_file(request_.directory / name, kMaxSourceBytes).value_or("");
            return support::contains(bytes.find('\0') == std::string::npos ? bytes : clean_source(bytes),
                                     "__CUDA_ARCH__");
        });
    }

    Build compile_cuda() {
        support::append(command_, cuda_macros());
        support::Words flags{"-include", prelude(compiler_, command_, staged_.text)};
        if (!compiler_.is_clang) flags.emplace_back("-fpch-preprocess");
        Build failure;
        std::optional<std::string> host_text = preprocess(flags, failure);
        // It cannot always be there, since programs also name variables `texture`.
        if (host_text && declares_texture_reference(*host_text)) {
            support::append(flags, {"-include", "clinic_cuda/texture_references.h"});
            host_text = preprocess(flags, failure);
        }
        if (!host_text) return failure;
        note_dependencies(users_files(*host_text));
        if (!mentions_architecture()) {
            Side only = compile_side(*host_text, false, result_.object);
            return only.inspection ? inspect(*only.inspection, *only.inspection) : only.build;
        }

        Side host = compile_side(*host_text, true, file(".host.o"));
        if (!host.inspection) return host.build;
        flags.emplace_back("-D__CUDA_ARCH__=900");
        const std::optional<std::string> device_text = preprocess(flags, failure);
        if (!device_text) return failure;
        Side device = compile_side(*device_text, false, file(".device.o"));
        if (!device.inspection) return device.build;
        Build build = inspect(*host.inspection, *device.inspection);
        if (build.succeeded())
            join_sides(compiler_, request_, host.inspection->object, device.inspection->object, result_.object);
        return build;
    }

    Side compile_side(const std::string& text, bool host_side_only, const std::string& object) {
        TranslationOptions options{Rewrites::All, host_side_only, unit_.relaxed_constexpr};
        Translation translation = translate(text, options);
        if (translation.problem) return {failed(with_pasted_character(*translation.problem, request_))};
        if (!translation.findings.empty() || !compile_translation(translation, object).succeeded()) {
            if (Build fault = find_users_fault(text, options); !fault.succeeded()) return {fault};
            options.rewrites = Rewrites::WithoutLocalArrays;
            const support::ProcessResult step = compile_translation(translate(text, options), object);
            if (!step.succeeded()) return {explain_late_error(first_error(step, unit_.source), step)};
        }
        return {{}, std::make_unique<Inspection>(object, std::move(translation.outline))};
    }

    /// The user's text is good C++ as far as a syntax check goes, and still its translation fails.
    Build explain_late_error(const report::Problem& problem, const support::ProcessResult& step) const {
        if (problem.place.line == 0 || support::contains(step.errors, "Assembler messages")) return failed(problem);
        return unsupported(problem.place, "the way in which this line declares or reaches a kernel or a CUDA variable");
    }

    Build find_users_fault(const std::string& text, TranslationOptions options) const {
        options.rewrites = Rewrites::Plain;
        const Translation plain = translate(text, options);
        if (!plain.findings.empty()) return {.outcome = report::Outcome::CompileError, .findings = plain.findings};
        const support::ProcessResult step = compile_text(plain.text, {"-fsyntax-only"});
        if (step.succeeded()) return {};
        const report::Problem problem = first_error(step, unit_.source);
        if (const std::optional<report::Finding> finding = as_invalid_cuda(problem, plain)) {
            return {.outcome = report::Outcome::CompileError, .findings = {*finding}};
        }
        if (problem.place.file == kAppendedFile) {
            // A brace that the user left open is noticed only in the text after theirs.
            const std::string own = text.substr(0, text.find(fmt::format("\n# 1 \"{}\"", kAppendedFile)) + 1);
            if (own.size() < text.size()) {
                if (Build fault = find_users_fault(own, options); !fault.succeeded()) return fault;
            }
        }
        return explain(problem);
    }

    Build inspect(Inspection& host, Inspection& device) const {
        device.relaxed_constexpr = unit_.relaxed_constexpr;
        check_launches(host);
        check_host_side(host);
        if (&device != &host) {
            device.findings = std::move(host.findings);
            device.subjects = std::move(host.subjects);
        }
        check_device_side(device);
        check_device_storage(device);
        Build build{.findings = device.findings};
        std::stable_sort(build.findings.begin(), build.findings.end(), [](const auto& left, const auto& right) {
            return std::tie(left.place.file, left.place.line) < std::tie(right.place.file, right.place.line);
        });
        if (report::has_errors(build.findings)) build.outcome = report::Outcome::CompileError;

        const auto facts = find_kernel_facts(device, unit_.shares_device_code);
        write_kernel_facts(host.object, facts);
        if (&device != &host) write_kernel_facts(device.object, facts);
        return build;
    }

    const Compiler& compiler_;
    const BuildRequest& request_;
    const Unit& unit_;
    support::Words command_;
    StagedSource staged_;
    Compiled result_;
};

}  // namespace

Language language_of(const std::string& file) {
    const std::string ending = fs::path(file).extension();
    if (support::is_listed(ending, ".cpp .cc .cxx .C .c++")) return Language::Cpp;
    if (support::is_listed(ending, ".o .obj .a .so") || support::contains(file, ".so.")) return Language::Object;
    return ending == ".c" ? Language::C : Language::Cuda;
}

Compiled compile_unit(const Compiler& compiler, const BuildRequest& request, const Unit& unit) {
    return UnitCompiler(compiler, request, unit).run();
}

}  // namespace clinic::toolchain
