// Chooses a student's file for each lesson, and never guesses between two.
#include <fmt/core.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "intake/submissions.hpp"
#include "judging/source_tokens.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;
using Candidates = std::vector<const SentFile*>;
using workbook::Lesson;

constexpr std::size_t kMaxDiagnosisBytes = 8000;

/// A handout keeps the originals there.
bool is_bookkeeping(const SentFile& file) { return contains('/' + file.name, "/.clinic/"); }

/// A whole checkout also holds our solution.
bool is_solution_of(const Lesson& lesson, const SentFile& file) {
    const std::string place = lesson.place.string() + '/';
    return contains(file.name, "solutions/" + place) || contains(file.name, place + "solution/");
}

bool is_original_of(const Lesson& lesson, const SentFile& file) {
    return toolchain::clean_source(file.entry.content) == support::read_file(lesson.original());
}

void read_record(const SentFile& file, Placement& placement) try {
    constexpr std::size_t kMaxBytes = 200;
    const auto kept = [](const std::string& text) { return valid_text(text.substr(0, kMaxBytes)); };
    if (file.name.ends_with(kStudentRecord)) {
        placement.handout_of = kept(std::string(trimmed(file.entry.content)));
        return;
    }
    const toml::table record = toml::parse(file.entry.content);
    placement.workbook_version = kept(record["workbook_version"].value_or(placement.workbook_version));
    placement.handout_of = kept(record["student"].value_or(placement.handout_of));
} catch (const toml::parse_error&) {
    // A record is only a courtesy, and the work counts without it.
}

bool share_a_function(const Lesson& one, const Lesson& other) {
    return std::ranges::find_first_of(one.functions, other.functions) != one.functions.end();
}

/// The student may have sent a whole workspace, with lessons that were not set.
const std::vector<Lesson>& stock_lessons() {
    static const workbook::Catalog catalog;
    return catalog.lessons();
}

class Placer {
public:
    Placer(const Submission& submission, const std::vector<Task>& tasks) : submission_(submission), tasks_(tasks) {
        for (const SentFile& file : submission.files) {
            if (!is_bookkeeping(file)) by_name_[plain_name(file.name)].push_back(&file);
        }
    }

    /// Those with the lesson's name, but for one that holds another lesson's program.
    Candidates named_for(const Lesson& lesson) {
        Candidates named = files_named(lesson.file);
        std::erase_if(named, [&](const SentFile* file) {
            return !answers(*file, lesson) &&
                   std::ranges::any_of(tasks_, [&](const Task& task) { return answers(*file, task.lesson); });
        });
        return named;
    }

    /// Those that define its functions under another name, and cannot be meant for a lesson with the same ones.
    Candidates written_for(const Lesson& lesson) {
        Candidates found;
        for (const auto& [name, files] : by_name_) {
            for (const SentFile* file : files) {
                if (name == plain_name(lesson.file) || is_header(file->name) || name.ends_with(".diagnosis") ||
                    !answers(*file, lesson) || is_solution_of(lesson, *file)) {
                    continue;
                }
                if (name == lesson.id + ".cu" || !may_be_for_another(*file, name, lesson)) found.push_back(file);
            }
        }
        return found;
    }

    Answer answer_to(const Lesson& lesson) {
        Answer answer{.diagnosis = diagnosis_of(lesson)};
        Candidates candidates = named_for(lesson);
        Candidates others = written_for(lesson);
        const bool is_by_name = !candidates.empty();
        if (!is_by_name) candidates.swap(others);
        set_aside(candidates, "it is the workbook's solution",
                  [&](const SentFile& file) { return is_solution_of(lesson, file); });
        set_aside(candidates, "it is the lesson's unchanged original", [&](const SentFile& file) {
            return (!is_by_name || contains(file.name, "lessons/" + lesson.place.string() + '/')) &&
                   is_original_of(lesson, file);
        });
        if (candidates.empty()) return answer;
        const SentFile& chosen = *candidates.front();
        answer.path = chosen.entry.path;
        answer.doubt = doubt_about(candidates, lesson.file);
        for (const SentFile* file : candidates) {
            if (answer.doubt.empty()) placed_.insert(file);
            reasons_[file] = "it is one of several different answers to " + lesson.id;
        }
        if (answer.doubt.empty()) answer.files = files_of(chosen, lesson.file, true);
        for (const SentFile* file : others) {
            reasons_.try_emplace(file, fmt::format("{} was taken as the answer to {}", chosen.name, lesson.id));
            if (answer.doubt.empty() && !answer.files.contains(file->name) && !is_original_of(lesson, *file) &&
                fingerprint_of(files_of(*file, lesson.file, false)) != fingerprint_of(answer.files)) {
                answer.rival = file->name;
            }
        }
        return answer;
    }

    /// Why a lesson with no file is not simply missing. Empty when it is. It needs every other answer to be placed.
    std::string doubt_about_missing(const Lesson& lesson) const {
        for (const SentFile& file : submission_.files) {
            if (placed_.contains(&file) || reasons_.contains(&file) || is_bookkeeping(file)) continue;
            if (!file.entry.refusal.empty() && !archive_stem(file.entry.path).empty())
                return fmt::format("{}: {}", file.entry.path, file.entry.refusal);
            const std::string name = plain_name(file.name);
            if (name.ends_with(".diagnosis") || is_listed(name, "test.cpp hidden.cpp")) continue;
            if (is_source(file.name) || name.ends_with(".ipynb") || contains(file.entry.content, "__global__") ||
                name.starts_with(lower_case(fs::path(lesson.file).stem().string()))) {
                return shortened(fmt::format("{} was not found, and {} may be meant for it", lesson.file, file.name),
                                 1000);
            }
        }
        return "";
    }

    void finish(Placement& placement) const {
        for (const SentFile& file : submission_.files) {
            if (is_record(file.name)) read_record(file, placement);
            if (placed_.contains(&file) || is_record(file.name) || is_bookkeeping(file)) continue;
            const auto known = reasons_.find(&file);
            const std::string reason =
                known != reasons_.end() ? known->second : "it has neither a lesson's file name nor its functions";
            placement.unplaced.push_back({file.entry.path, file.entry.refusal.empty() ? reason : file.entry.refusal});
        }
    }

private:
    Candidates files_named(const std::string& name) const {
        const auto found = by_name_.find(plain_name(name));
        return found != by_name_.end() ? found->second : Candidates{};
    }

    bool answers(const SentFile& file, const Lesson& lesson) {
        const auto [code, is_new] = code_.try_emplace(&file);
        if (is_new) {
            for (const auto& part : files_of(file, "answer.cu", false))
                code->second += toolchain::clean_source(part.second) + '\n';
        }
        const Words& wanted = learners_functions(lesson);
        return !wanted.empty() &&
               std::ranges::all_of(wanted, [&code = code->second](const auto& name) { return defines(code, name); });
    }

    /// Without those that the test brings along.
    const Words& learners_functions(const Lesson& lesson) {
        const auto [entry, is_new] = functions_.try_emplace(lesson.id, lesson.functions);
        const auto calls = is_new ? support::read_file(lesson.folder() / "calls.h") : std::nullopt;
        if (calls) std::erase_if(entry->second, [&](const std::string& name) { return defines(*calls, name); });
        return entry->second;
    }

    bool may_be_for_another(const SentFile& file, const std::string& name, const Lesson& lesson) {
        const auto is_twin = [&](const Lesson& other) {
            return other.id != lesson.id && share_a_function(lesson, other) && answers(file, other);
        };
        // One lesson's helper may have the name of another lesson's function.
        const auto is_named_for = [&](const Lesson& other) {
            return other.id != lesson.id && (name == plain_name(other.file) || name == other.id + ".cu") &&
                   answers(file, other);
        };
        return std::ranges::any_of(tasks_, is_twin, &Task::lesson) ||
               std::ranges::any_of(tasks_, is_named_for, &Task::lesson) ||
               std::ranges::any_of(stock_lessons(), [&](const Lesson& other) {
                   return (other.file == name || is_solution_of(other, file)) && is_twin(other);
               });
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
            for (const auto& part : files_of(*file, name, true)) text += toolchain::clean_source(part.second);
            texts.insert(text);
        }
        if (texts.size() == 1) return "";
        return shortened(fmt::format("several different files could be the answer: {}", fmt::join(names, ", ")), 1000);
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
    FileSet files_of(const SentFile& answer, const std::string& name, bool place_them) {
        const fs::path folder = fs::path(answer.name).parent_path();
        return with_included_files(name, answer.entry.content, [&](const std::string& included) {
            const SentFile* file = included_file(folder / included);
            if (file != nullptr && place_them) placed_.insert(file);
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
    const std::vector<Task>& tasks_;
    std::map<std::string, Candidates> by_name_;
    std::map<const SentFile*, std::string> code_;  ///< With what it includes.
    std::map<std::string, Words> functions_;       ///< By the lesson's id.
    std::set<const SentFile*> placed_;
    std::map<const SentFile*, std::string> reasons_;
};

}  // namespace

Placement place_files(const Submission& submission, const std::vector<Task>& tasks) {
    Placer placer(submission, tasks);
    Placement placement;
    for (const Task& task : tasks) placement.answers.push_back(placer.answer_to(task.lesson));
    for (std::size_t number = 0; number < tasks.size(); ++number) {
        Answer& answer = placement.answers[number];
        if (answer.path.empty()) answer.doubt = placer.doubt_about_missing(tasks[number].lesson);
    }
    placer.finish(placement);
    return placement;
}

std::set<std::string> lessons_answered(const Submission& submission, const std::vector<Task>& tasks) {
    Placer placer(submission, tasks);
    std::set<std::string> ids;
    for (const Task& task : tasks) {
        if (!placer.named_for(task.lesson).empty() || !placer.written_for(task.lesson).empty())
            ids.insert(task.lesson.id);
    }
    return ids;
}

}  // namespace clinic::grading
