// Chooses a student's file for each lesson, and never guesses between two.
#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "intake/submissions.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;
using Candidates = std::vector<const SentFile*>;

constexpr std::size_t kMaxDiagnosisBytes = 8000;

bool remove_ending(std::string& name, std::string_view ending) {
    if (!name.ends_with(ending)) return false;
    name.resize(name.size() - ending.size());
    return true;
}

/// Removes an ending such as "-1" or "(2)".
bool remove_counter(std::string& name, std::string_view opening, std::string_view closing) {
    const std::size_t start = name.rfind(opening);
    if (start == std::string::npos || !name.ends_with(closing)) return false;
    const std::size_t digits = start + opening.size();
    if (!is_digits(name.substr(digits, name.size() - closing.size() - digits))) return false;
    name.resize(start);
    return true;
}

bool is_version_record(const std::string& path) {
    return path.ends_with(kSubmissionRecord) || path.ends_with(".clinic/workspace.toml");
}

/// A handout keeps the originals there.
bool is_bookkeeping(const SentFile& file) { return contains('/' + file.name, "/.clinic/"); }

std::string version_in(const std::string& record) {
    const std::string_view value = support::between(record, "workbook_version", "\n");
    const std::size_t start = value.find_first_of("0123456789");
    if (start == std::string_view::npos) return "";
    return valid_text(value.substr(start, std::min<std::size_t>(value.find_first_of("'\"", start) - start, 20)));
}

class Placer {
public:
    explicit Placer(const Submission& submission) : submission_(submission) {}

    Answer answer_to(const workbook::Lesson& lesson) {
        Answer answer{.diagnosis = diagnosis_of(lesson)};
        Candidates candidates = files_named(lesson.file);
        // A whole checkout also holds our solution and the original. Neither is the student's work.
        const std::string place = lesson.place.string() + '/';
        set_aside(candidates, "it is the workbook's solution", [&](const SentFile& file) {
            return contains(file.name, "solutions/" + place) || contains(file.name, place + "solution/");
        });
        set_aside(candidates, "it is the lesson's unchanged original", [&](const SentFile& file) {
            return contains(file.name, "lessons/" + place) &&
                   toolchain::clean_source(file.entry.content) == support::read_file(lesson.original());
        });
        if (candidates.empty()) {
            answer.doubt = unread_archive();
            return answer;
        }
        const SentFile& chosen = *candidates.front();
        answer.path = chosen.entry.path;
        answer.doubt = doubt_about(candidates, lesson.file);
        for (const SentFile* file : candidates) {
            if (answer.doubt.empty()) placed_.insert(file);
            reasons_[file] = "it is one of several different answers to " + lesson.id;
        }
        if (!answer.doubt.empty()) return answer;
        answer.files = files_of(chosen, lesson.file);
        return answer;
    }

    void finish(Placement& placement) const {
        for (const SentFile& file : submission_.files) {
            if (is_version_record(file.name)) placement.workbook_version = version_in(file.entry.content);
            if (placed_.count(&file) != 0 || is_version_record(file.name) || is_bookkeeping(file)) continue;
            const auto known = reasons_.find(&file);
            const std::string reason =
                known != reasons_.end() ? known->second : "its name is not that of a lesson's file";
            placement.unplaced.push_back({file.entry.path, file.entry.refusal.empty() ? reason : file.entry.refusal});
        }
    }

private:
    Candidates files_named(const std::string& name) const {
        const std::string wanted = plain_name(name);
        Candidates found;
        for (const SentFile& file : submission_.files) {
            if (!is_bookkeeping(file) && plain_name(file.name) == wanted) found.push_back(&file);
        }
        return found;
    }

    /// Unless that would leave none.
    void set_aside(Candidates& candidates, const char* reason, const std::function<bool(const SentFile&)>& applies) {
        Candidates others;
        for (const SentFile* file : candidates) {
            if (!applies(*file)) others.push_back(file);
        }
        if (others.empty()) return;
        for (const SentFile* file : candidates) {
            if (applies(*file)) reasons_.try_emplace(file, reason);
        }
        candidates = others;
    }

    std::string doubt_about(const Candidates& candidates, const std::string& name) {
        Words names;
        std::set<std::string> texts;
        for (const SentFile* file : candidates) {
            if (!file->entry.refusal.empty()) return fmt::format("{} was refused: {}", file->name, file->entry.refusal);
            names.push_back(file->name);
            std::string text;
            for (const auto& part : files_of(*file, name)) text += toolchain::clean_source(part.second);
            texts.insert(text);
        }
        if (texts.size() == 1) return "";
        return shortened(fmt::format("several different files could be the answer: {}", fmt::join(names, ", ")), 1000);
    }

    /// The answer may be inside it, so the lesson is not simply missing.
    std::string unread_archive() const {
        for (const SentFile& file : submission_.files) {
            if (!file.entry.refusal.empty() && !archive_stem(file.entry.path).empty())
                return fmt::format("{}: {}", file.entry.path, file.entry.refusal);
        }
        return "";
    }

    std::string diagnosis_of(const workbook::Lesson& lesson) {
        std::string text;
        for (const SentFile* file : files_named(diagnosis_file(lesson))) {
            if (file->entry.refusal.empty()) placed_.insert(file);
            const std::string written(trimmed(toolchain::clean_source(file->entry.content)));
            if (!contains(text, written)) text += (text.empty() ? "" : "\n\n") + written;
        }
        return valid_text(shortened(text, kMaxDiagnosisBytes));
    }

    /// The answer with what it includes.
    FileSet files_of(const SentFile& answer, const std::string& name) {
        const fs::path folder = fs::path(answer.name).parent_path();
        return with_included_files(name, answer.entry.content, [&](const std::string& included) {
            const SentFile* file = included_file(folder / included);
            if (file != nullptr) placed_.insert(file);
            return file != nullptr ? std::optional(file->entry.content) : std::nullopt;
        });
    }

    /// Canvas renames util.h to util-1.h when it is sent again.
    const SentFile* included_file(const fs::path& wanted) const {
        const auto plain = [](const fs::path& path) {
            return lower_case((path.parent_path() / plain_name(path.stem())).string() + path.extension().string());
        };
        Candidates renamed;
        for (const SentFile& file : submission_.files) {
            if (!file.entry.refusal.empty()) continue;
            if (lower_case(file.name) == lower_case(wanted.string())) return &file;
            if (plain(file.name) == plain(wanted)) renamed.push_back(&file);
        }
        return renamed.size() == 1 ? renamed.front() : nullptr;
    }

    const Submission& submission_;
    std::set<const SentFile*> placed_;
    std::map<const SentFile*, std::string> reasons_;
};

}  // namespace

std::string plain_name(const std::string& path) {
    std::string name = lower_case(path.substr(path.rfind('/') + 1));
    bool is_cuda = false;
    for (bool changed = true; changed;) {
        const bool had_extension = remove_ending(name, ".cu");
        is_cuda |= had_extension;
        changed = had_extension || remove_ending(name, ".txt") || remove_ending(name, ".md") ||
                  remove_ending(name, " ") || remove_ending(name, " - copy") || remove_ending(name, " copy") ||
                  remove_counter(name, " copy ", "") || remove_counter(name, "-", "") || remove_counter(name, "(", ")");
    }
    return is_cuda ? name + ".cu" : name;
}

bool is_header(const std::string& path) {
    return is_listed(lower_case(fs::path(path).extension().string()), ".h .hpp .cuh .hh .inc .inl");
}

bool is_worth_reading(const std::string& path) {
    const std::string name = plain_name(path);
    return is_header(path) || is_version_record(path) || name.ends_with(".diagnosis") || name.ends_with(".cu");
}

FileSet with_included_files(const std::string& name, const std::string& content, const IncludeReader& read) {
    FileSet files{{name, content}};
    for (Words pending{name}; !pending.empty();) {
        const fs::path includer = pending.back();
        pending.pop_back();
        for (const std::string& line : support::split(toolchain::clean_source(files[includer]), '\n')) {
            if (!trimmed(line).starts_with('#') || !contains(line, "include")) continue;
            const std::string path = (includer.parent_path() / support::between(line, "\"", "\"")).lexically_normal();
            const bool is_source = is_header(path) || path.ends_with(".cu");
            if (!is_source || path.starts_with('/') || path.starts_with("..") || files.contains(path)) continue;
            if (const std::optional<std::string> text = read(path)) {
                files[path] = *text;
                pending.push_back(path);
            }
        }
    }
    return files;
}

Placement place_files(const Submission& submission, const std::vector<Task>& tasks) {
    Placer placer(submission);
    Placement placement;
    for (const Task& task : tasks) placement.answers.push_back(placer.answer_to(task.lesson));
    placer.finish(placement);
    return placement;
}

}  // namespace clinic::grading
