#include "diagnostics.hpp"

#include <fmt/core.h>

#include <csignal>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/support/words.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/source_text.hpp"

namespace clinic::toolchain {
namespace {

constexpr int kMaxNotes = 3;
constexpr std::size_t kMaxMessageLength = 600;

struct Diagnostic {
    report::Place place;
    std::string text;  ///< What follows the place, such as "error: ...".
};

/// Reads `file:12:5: text`, `file:12: text` and nvcc's `file(12): text`.
std::optional<Diagnostic> read_diagnostic(std::string_view line) {
    for (const std::string_view lead : {"In file included from ", "                 from "}) {
        if (line.starts_with(lead)) line.remove_prefix(lead.size());
    }
    if (line.starts_with("./")) line.remove_prefix(2);
    for (std::size_t at = 1; (at = line.find_first_of(":(", at)) != std::string_view::npos; ++at) {
        const std::size_t end = line.find_first_not_of("0123456789", at + 1);
        if (end == at + 1 || end == std::string_view::npos) continue;
        if (line[at] == '(' ? line.substr(end, 2) != "):" : line[end] != ':' && line[end] != ',') continue;
        const std::size_t text = std::min(line.find_first_not_of("0123456789:,) ", end), line.size());
        return Diagnostic{{std::string(line.substr(0, at)), support::leading_number(line.substr(at + 1))},
                          std::string(line.substr(text))};
    }
    return std::nullopt;
}

bool is_system_file(const std::string& file) {
    return file.starts_with(installation().cuda_headers.string()) || file.starts_with("/usr/include/") ||
           file.starts_with("/usr/lib/") || support::contains(file, "/include/c++/") ||
           support::contains(file, "/sysroot/") || support::contains(file, "-linux/include/") ||
           support::contains(file, "/cuda/include/") || support::contains(file, "/bin/../") ||
           file.ends_with(".source") || file.starts_with("<command") || file.starts_with("<built-in");
}

std::optional<std::string> error_text(std::string_view text) {
    for (const std::string_view label : {"error: ", "fatal error: ", "catastrophic error: ", "Error: "}) {
        if (text.starts_with(label)) return std::string(text.substr(label.size()));
    }
    return std::nullopt;
}

std::string shortened(std::string message) {
    if (message.ends_with(']')) message.erase(std::min(message.rfind(" [-"), message.size()));
    if (message.size() > kMaxMessageLength) message = message.substr(0, kMaxMessageLength) + "...";
    return message;
}

/// Device code's symbols, and the host's stubs of kernels, have names that the user never wrote.
std::string as_in_source(std::string_view symbol) {
    std::string name(symbol);
    for (const std::string_view added :
         {" [clone .device]", ".device", " [clone .kernel]", ".kernel", "__device_stub__"}) {
        if (const std::size_t at = name.find(added); at != std::string::npos) name.erase(at, added.size());
    }
    return name;
}

/// For a step that failed and named no line.
report::Problem placeless_failure(const support::ProcessResult& step, const std::string& source) {
    const std::string said = step.errors + step.output;
    if (step.timed_out || step.signal != 0 || support::contains(said, "memory") ||
        support::contains(said, "bad_alloc") || support::contains(said, "terminated program") ||
        support::contains(said, "limit exceeded")) {
        return {{source, 0},
                "the compiler ran out of time, memory or space on this file",
                "Look for an #include of something that is not a header, and for macros, templates or initialised "
                "arrays that grow very large."};
    }
    if (step.exit_code == 127 || support::contains(said, "No space left") ||
        support::contains(said, "unrecognized command") || support::contains(said, "unknown argument")) {
        throw std::runtime_error("the compiler could not do its work: " + said.substr(0, said.find('\n')));
    }
    const support::Words lines = support::split(said, '\n');
    const auto error = std::find_if(lines.begin(), lines.end(),
                                    [](const std::string& line) { return support::contains(line, "rror"); });
    return {{source, 0},
            shortened(error != lines.end() ? *error
                      : lines.empty()      ? "the compiler failed"
                                           : lines.front())};
}

}  // namespace

report::Problem compiler_failure(const support::ProcessResult& step, const std::string& source) {
    // Only running out of something can be the source's doing.
    const bool is_our_fault = step.exit_code == 2 || step.signal == SIGSEGV;
    if (is_our_fault && !support::contains(step.errors, "memory") && !support::contains(step.errors, "bad_alloc"))
        throw std::runtime_error(
            fmt::format("the compiler could not do its work on {}: {}", source,
                        step.errors.empty() ? "it crashed" : step.errors.substr(0, kMaxMessageLength)));
    return placeless_failure(step, source);
}

report::Problem first_error(const support::ProcessResult& step, const std::string& source) {
    std::optional<report::Problem> problem;
    report::Place context;  // The user's line that an error inside a system header comes from.
    int notes = 0;
    for (const std::string& line : support::split(step.errors + step.output, '\n')) {
        const std::optional<Diagnostic> diagnostic = read_diagnostic(line);
        if (!diagnostic) continue;
        const bool users = !is_system_file(diagnostic->place.file);
        const std::optional<std::string> error = error_text(diagnostic->text);
        if (error && problem) break;
        if (error) {
            problem = {users ? diagnostic->place : context, shortened(*error)};
        } else if (users && !problem) {
            context = diagnostic->place;
        } else if (users && problem->place.line == 0) {
            problem->place = diagnostic->place;
        } else if (users && diagnostic->text.starts_with("note: ") && ++notes <= kMaxNotes) {
            problem->detail += fmt::format("{}{}:{}: {}", notes > 1 ? "\n" : "", diagnostic->place.file,
                                           diagnostic->place.line, shortened(diagnostic->text));
        }
    }
    if (!problem) return placeless_failure(step, source);
    if (problem->place.file.empty()) problem->place.file = source;
    return *problem;
}

report::Problem first_link_error(const support::ProcessResult& step, const BuildRequest& request,
                                 std::string& undefined) {
    const std::string source = request.sources.empty() ? "" : request.sources.front();
    for (const std::string& line : support::split(step.errors, '\n')) {
        undefined = as_in_source(support::between(line, "undefined reference to `", "'"));
        const std::string repeated = as_in_source(support::between(line, "multiple definition of `", "'"));
        const std::string_view library = support::between(line + ":", "cannot find -l", ":").empty()
                                             ? ""
                                             : std::string_view(line).substr(line.find("cannot find -l") + 12);
        if (!library.empty()) throw std::runtime_error(fmt::format("the linker cannot find {}", library));
        if (undefined.empty() && repeated.empty()) continue;
        if (undefined == "main")
            return {{source, 0}, "the program has no `main` function", "Add one, or also name the file that has it."};

        const std::optional<Diagnostic> diagnostic =
            read_diagnostic(line.substr(line.find("ld: ") == std::string::npos ? 0 : line.find("ld: ") + 4));
        report::Place place{source, 0};
        for (const std::string& name : request.sources) {
            const std::string file = std::filesystem::path(name).filename().string();
            if (diagnostic && std::filesystem::path(diagnostic->place.file).filename() == file)
                place = {name, diagnostic->place.line};
        }
        if (!repeated.empty()) {
            return {place, fmt::format("`{}` is defined in more than one file", repeated),
                    "Keep one definition, or mark it inline."};
        }
        return {place, fmt::format("`{}` is declared and used, but never defined", undefined),
                "Check that its definition has the same name and parameters, and that its file is part of the build."};
    }
    return placeless_failure(step, source);
}

report::Problem with_pasted_character(report::Problem problem, const BuildRequest& request) {
    const std::optional<std::string> bytes =
        support::read_file(request.directory / problem.place.file, kMaxSourceBytes);
    if (!bytes || problem.place.line == 0) return problem;
    const std::string text = clean_source(*bytes);
    if (auto misread = find_misread_bytes(text, problem.place)) return *misread;
    std::optional<report::Problem> pasted = find_pasted_character(text, problem.place.file, problem.place.line);
    // A character inside a macro is reported where the macro is used.
    const bool about_a_character =
        problem.message.starts_with("expected") || support::contains(problem.message, "character");
    if (!pasted && about_a_character) pasted = find_pasted_character(text, problem.place.file, 0);
    return pasted ? *pasted : problem;
}

}  // namespace clinic::toolchain
