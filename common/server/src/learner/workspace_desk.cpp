#include "learner/workspace_desk.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/grading/assignment.hpp"
#include "clinic/support/encoding.hpp"
#include "clinic/support/files.hpp"
#include "http/http.hpp"
#include "jobs/perform.hpp"

namespace clinic::server {
namespace {

namespace fs = std::filesystem;

constexpr double kCpuSecondsForMain = 60;

Document document_from(const std::string& bytes) { return {text_for_editor(bytes), hash_of(bytes)}; }

/// Keeps the line ends and the byte-order mark that another editor gave the file.
std::string in_manner_of(const std::string& bytes, const std::string& text) {
    const bool has_returns = bytes.find("\r\n") != std::string::npos;
    std::string written(bytes.starts_with(support::kByteOrderMark) ? support::kByteOrderMark : "");
    for (const char letter : text) {
        if (letter == '\n' && has_returns) written += '\r';
        written += letter;
    }
    return written;
}

}  // namespace

WorkspaceDesk::WorkspaceDesk(workbook::Workspace& workspace, const workbook::Sources& sources, std::string language)
    : workspace_(workspace), language_(std::move(language)) {
    for (const char* name : {"en", "zh-CN"}) catalogs_.try_emplace(name, sources, name);
}

const std::vector<workbook::Lesson>& WorkspaceDesk::course(const std::string& language) {
    return catalogs_.at(language).lessons();
}

workbook::Lesson WorkspaceDesk::lesson(const std::string& id, const std::string& language) {
    for (const workbook::Lesson& candidate : course(language)) {
        if (candidate.id == id) return candidate;
    }
    throw Refusal(kNotFound, "There is no such lesson.");
}

Json WorkspaceDesk::situation() {
    return {{"id", hash_of(workspace_.root().string())}, {"folder", workspace_.root()}, {"language", language_}};
}

bool WorkspaceDesk::asks_for_diagnosis(const workbook::Lesson& lesson) {
    return fs::exists(path_of({lesson.id, "diagnosis"}));
}

fs::path WorkspaceDesk::path_of(const DocumentName& name) {
    if (name.lesson == kPlayground) return workspace_.root() / kPlaygroundFile;
    const workbook::Lesson named = lesson(name.lesson, "en");
    const fs::path file = workspace_.file_of(named);
    return name.part == "program" ? file : file.parent_path() / grading::diagnosis_file(named);
}

/// A file that is missing reads as the original, and is not made until it is needed: some editors save by moving
/// the old file away first.
std::string WorkspaceDesk::bytes_of(const DocumentName& name) {
    const fs::path file = path_of(name);
    if (!fs::exists(file)) {
        if (name.lesson == kPlayground) return playground_original();
        return name.part == "program" ? support::read_file(lesson(name.lesson, "en").original()).value_or("") : "";
    }
    if (auto bytes = support::read_file(file, 2 * kMaxDocumentBytes)) return *bytes;
    throw Refusal(kTooLarge, fmt::format("{} cannot be read, or has more than {} KiB. Open it in another editor.",
                                         file.string(), kMaxDocumentBytes >> 10));
}

Document WorkspaceDesk::read(const DocumentName& name) { return document_from(bytes_of(name)); }

std::optional<Document> WorkspaceDesk::save(const DocumentName& name, const std::string& text,
                                            const std::string& base) {
    const std::lock_guard lock(writing_);
    const std::string before = bytes_of(name);
    const Document stored = document_from(before);
    if (stored.revision != base) return std::nullopt;
    if (stored.text == text) return stored;

    const fs::path file = fs::weakly_canonical(path_of(name));
    // In another encoding, it holds bytes that the page never saw.
    const bool is_lossy = fs::exists(file) && in_manner_of(before, stored.text) != before;
    const std::string copy = is_lossy ? support::keep_backup(file).filename().string() : "";
    const std::string bytes = in_manner_of(before, text);
    support::write_file(file, bytes);
    return Document{text, hash_of(bytes), copy};
}

Document WorkspaceDesk::reset(const std::string& id) {
    const std::lock_guard lock(writing_);
    std::string copy;
    if (id != kPlayground) {
        copy = workspace_.reset(lesson(id, "en")).value_or("").filename();
    } else if (bytes_of({id}) != playground_original()) {
        copy = support::keep_backup(path_of({id})).filename();
        support::write_file(path_of({id}), playground_original());
    }
    Document document = read({id});
    document.copy = copy;
    return document;
}

Order WorkspaceDesk::order(Job job) {
    const std::lock_guard lock(writing_);
    if (job.lesson != kPlayground) {
        workspace_.open(lesson(job.lesson, "en"));
    } else if (!fs::exists(path_of({kPlayground}))) {
        support::write_file(path_of({kPlayground}), playground_original());
    }
    if (job.action != "check") return {std::move(job)};
    const auto record = [this, id = job.lesson](const Digest& digest) {
        if (digest.judged) workspace_.set_done(lesson(id, "en"), digest.passed);
    };
    return {std::move(job), "", record};
}

JobResult WorkspaceDesk::carry_out(const Job& job) {
    const fs::path file = path_of({job.lesson});
    Bench bench{.file = file.filename(), .options = {.directory = file.parent_path()}, .ask_nvcc = true};
    std::optional<workbook::Lesson> checked;
    if (job.action == "check") {
        bench.lesson = &checked.emplace(lesson(job.lesson, "en"));
    } else {
        bench.options.policy.limits.cpu_seconds = kCpuSecondsForMain;
        bench.options.policy.limits.wall_seconds = 2 * kCpuSecondsForMain;
    }
    try {
        return perform(job, bench);
    } catch (const std::runtime_error& error) {
        // It is the learner's own machine, so they can be told what it lacks.
        return {.view = dump({{"trouble", error.what()}})};
    }
}

}  // namespace clinic::server
