// One source to its objects, through clinic-compile.
#include <fmt/core.h>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "clinic/toolchain/supply.hpp"
#include "cpu/objects.hpp"
#include "cpu/unsupported.hpp"
#include "diagnostics.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;
using support::Words;

/// Such a macro is meant for system headers. Any other is defined after ours, whose own names it could clash with.
bool configures_headers(const std::string& definition) {
    return support::starts_with_any(definition, "_ NDEBUG CUDA_API_ THRUST_");
}

/// The lines that stand for -D and -include.
std::string preamble_of(const BuildRequest& request, const Unit& unit) {
    std::string text;
    for (std::string definition : request.definitions) {
        if (configures_headers(definition)) continue;
        const std::size_t equals = definition.find('=');
        text +=
            "#define " + (equals == std::string::npos ? definition + " 1" : definition.replace(equals, 1, " ")) + "\n";
    }
    for (const std::string& header : unit.included_first) {
        const fs::path here = request.directory / header;
        text += fmt::format("#include \"{}\"\n", fs::exists(here) ? fs::absolute(here).string() : header);
    }
    return text;
}

/// The options that a prelude must share with the source.
Words language_options(const BuildRequest& request, const Unit& unit, const std::string& standard) {
    Words command = clang_command();
    support::append(command, checking_options());
    if (unit.language == Language::Cuda) support::append(command, cuda_options(unit.relaxed_constexpr));
    if (unit.language != Language::Cuda) support::append(command, {"-x", unit.language == Language::C ? "c" : "c++"});
    if (unit.language != Language::C) command.push_back("-std=gnu++" + standard);
    for (const std::string& definition : request.definitions) {
        if (configures_headers(definition)) command.push_back("-D" + definition);
    }
    for (const std::string& flag : request.compile_flags) {
        const bool is_for_cpu = support::starts_with_any(flag, "-m -fopenmp");
        if (is_for_cpu && unit.language == Language::Cuda) command.emplace_back("-Xarch_host");
        command.push_back(flag);
    }
    return command;
}

Words include_options(const BuildRequest& request, const StagedSource& staged) {
    Words options = prefixed("-iquote", staged.header_folders);
    for (const std::string& folder : request.include_folders) {
        // Makefiles often name the real toolkit's headers, which must not hide ours.
        if (!fs::exists(request.directory / folder / "crt/host_defines.h")) support::append(options, {"-I", folder});
    }
    return options;
}

Build build_of(const support::ProcessResult& step, const BuildRequest& request, const Unit& unit) {
    report::Observation said = report::decode_channel(step.output);
    if (!step.succeeded() || !said.complete) return failed(compiler_failure(step, unit.source));
    if (!said.problem) return {.outcome = said.outcome, .findings = std::move(said.findings)};
    if (said.problem->place.file.empty() || said.problem->place.file.ends_with(".source"))
        said.problem->place = {unit.source, 0};
    return judge_compile_error(with_pasted_character(*said.problem, request));
}

bool lacks_cccl(const Build& build) {
    if (build.outcome != report::Outcome::Unsupported || !build.problem || find_cccl()) return false;
    return support::starts_with_any(support::between(build.problem->message, "<", ">"), "thrust/ cub/ cuda/ nv/");
}

}  // namespace

Language language_of(const std::string& file) {
    const std::string ending = fs::path(file).extension();
    if (support::is_listed(ending, ".cpp .cc .cxx .C .c++")) return Language::Cpp;
    if (support::is_listed(ending, ".o .obj .a .so") || support::contains(file, ".so.")) return Language::Object;
    return ending == ".c" ? Language::C : Language::Cuda;
}

Compiled compile_unit(const BuildRequest& request, const Unit& unit, const std::string& standard) {
    const std::string preamble = preamble_of(request, unit);
    const StagedSource staged = stage_source(request, unit.source, unit.stem, preamble, unit.appended_text);
    if (staged.problem) return {failed(*staged.problem)};
    Compiled compiled{.uses_openmp = support::contains(staged.text, "<omp.h>")};
    Words clang = language_options(request, unit, standard);
    if (compiled.uses_openmp) support::append(clang, {"-Xarch_host", "-fopenmp"});

    const std::string stem = fs::absolute(request.output_folder / unit.stem).string();
    Words command{installation().compiler.string(), "--stem", stem};
    if (unit.language == Language::Cuda) {
        support::append(command, {"--cuda", "--prelude", prelude(clang, staged.text)});
        // It tells this file's static kernels and variables from another's.
        clang.push_back("-cuid=" +
                        support::fingerprint(fs::absolute(request.directory / unit.source).string() + preamble));
    }
    if (!unit.shares_device_code) command.emplace_back("--whole-program");
    if (request.debuggable) command.emplace_back("--debuggable");
    if (request.counts) command.emplace_back("--counting");
    if (request.review) command.emplace_back("--tokens");
    command.emplace_back("--");
    support::append(command, clang);
    support::append(command, include_options(request, staged));
    command.push_back(staged.path.string());

    compiled.build = build_of(run_step(request, command), request, unit);
    if (lacks_cccl(compiled.build) && supply_cccl()) return compile_unit(request, unit, standard);
    if (!compiled.build.succeeded()) return compiled;
    for (const char* side : {".host", ".device"}) {
        compiled.objects.push_back(stem + side + ".o");
        if (request.review) request.review(stem + side + ".tokens", compiled.objects.back());
        if (unit.language != Language::Cuda) break;
    }
    compiled.dependencies = {unit.source};
    support::append(compiled.dependencies, support::split(support::read_file(stem + ".files").value_or(""), '\n'));
    return compiled;
}

}  // namespace clinic::toolchain
