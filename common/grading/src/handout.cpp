#include "clinic/grading/handout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "intake/submissions.hpp"
#include "pack.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

constexpr const char* kHandoutState = ".clinic/";

fs::path diagnosis_path(const workbook::Lesson& lesson) { return "lessons" / lesson.place / diagnosis_file(lesson); }

const char* what_to_do(const std::vector<Task>& tasks) {
    const auto problems = std::ranges::count_if(tasks, [](const Task& task) { return task.lesson.is_problem(); });
    if (problems == 0) return "Each of these programs has a bug. Mend it.";
    if (problems == std::ssize(tasks)) return "Complete each of these programs, as its text specifies.";
    return "Mend or complete each of these programs, as its text says.";
}

std::string handout_readme(const Assignment& assignment) {
    std::string lessons;
    for (const Task& task : assignment.tasks) {
        lessons += fmt::format("| [{}](lessons/{}/README.md) | `{}` | {} |\n", task.lesson.id,
                               task.lesson.place.string(), task.lesson.file, task.points);
    }
    const char* diagnosis =
        "\nBeside each program is an empty `.diagnosis.txt`. Write a few lines in it: what was wrong, how you found "
        "it, "
        "and why\nyour change mends it.\n";
    return from_template("handout.md", {{"TITLE", escaped(assignment.title)},
                                        {"VERSION", workbook::version()},
                                        {"TASK", what_to_do(assignment.tasks)},
                                        {"LESSONS", lessons},
                                        {"DIAGNOSIS", assignment.diagnosis ? diagnosis : ""}});
}

}  // namespace

FileSet handout_files(Assignment assignment) {
    assignment.seed.clear();
    FileSet files;
    add_assignment(files, assignment, kHandoutState, true);
    const support::TemporaryFolder folder;
    write_file_set(folder.path(), files);
    const workbook::Sources sources{{folder.path() / kHandoutState / "pack"}, false};
    workbook::Workspace(folder.path(), [](const std::string&) {}).update(workbook::Catalog(sources), sources);
    add_folder(files, folder.path(), "");
    files.erase(kHandoutState + std::string("lock"));
    files["README.md"] = handout_readme(assignment);
    for (const Task& task : assignment.tasks) {
        if (assignment.diagnosis) files[diagnosis_path(task.lesson)] = "";
    }
    return files;
}

void write_handout(const Assignment& assignment, const fs::path& destination) {
    // What is hidden in .clinic/ is easily left behind, unless the archive has a folder round it.
    const std::string stem = archive_stem(destination.filename());
    FileSet files;
    for (auto& [name, content] : handout_files(assignment)) files[fs::path(stem) / name] = std::move(content);
    write_file_set(destination, files);
}

Packed pack_submission(const workbook::Workspace& workspace, const workbook::Catalog& catalog, const fs::path& zip) {
    if (lower_case(zip.extension().string()) != ".zip")
        throw std::runtime_error(fmt::format("the name {} must end in .zip.", zip.string()));
    const fs::path assignment_file = workspace.root() / kHandoutState / "assignment.toml";
    const bool is_handout = fs::exists(assignment_file);
    Assignment assignment;
    if (is_handout) assignment = load_assignment(assignment_file, {.with_stock = false});
    for (const workbook::Lesson& lesson : catalog.lessons()) {
        if (!is_handout) assignment.tasks.push_back({lesson});
    }

    Packed packed;
    FileSet files;
    if (is_handout && assignment.workbook_version != workbook::version()) {
        packed.warnings.push_back(fmt::format("the handout is for version {} of Kernel Clinic, and this is {}.",
                                              assignment.workbook_version, workbook::version()));
    }
    for (const Task& task : assignment.tasks) {
        const workbook::Lesson& lesson = task.lesson;
        const fs::path file = workspace.file_of(lesson);
        const auto answer = support::read_file(file);
        if (!answer || answer == support::read_file(lesson.original())) {
            if (!is_handout) continue;
            packed.warnings.push_back(fmt::format("{} is {}.", lesson.file, answer ? "unchanged" : "missing"));
        }
        if (!answer) continue;
        const std::string folder = lesson.id + '/';
        const auto read = [&file](const std::string& path) { return support::read_file(file.parent_path() / path); };
        for (const auto& [name, content] : with_included_files(lesson.file, *answer, read))
            files[folder + name] = content;
        const std::string diagnosis = support::read_file(file.parent_path() / diagnosis_file(lesson)).value_or("");
        if (!trimmed(diagnosis).empty()) {
            files[folder + diagnosis_file(lesson)] = diagnosis;
        } else if (assignment.diagnosis) {
            packed.warnings.push_back(fmt::format("nothing is written in {}.", diagnosis_file(lesson)));
        }
    }
    if (files.empty()) throw std::runtime_error("no lesson has been edited, so there is nothing to hand in.");
    for (const auto& file : files) packed.files.push_back(file.first);
    files[kSubmissionRecord] = fmt::format("format = 1\nworkbook_version = \"{}\"\n", workbook::version());
    write_zip(zip, files);
    return packed;
}

}  // namespace clinic::grading
