#include "clinic/grading/handout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "intake/file_names.hpp"
#include "judging/forms.hpp"
#include "pack.hpp"
#include "templates.hpp"
#include "text.hpp"
#include "times.hpp"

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

std::string handout_readme(const Assignment& assignment, const std::string& student) {
    Json values{{"title", assignment.title},
                {"task", what_to_do(assignment.tasks)},
                {"student", assignment.variants ? student : ""},
                {"version", workbook::version()},
                {"diagnosis", assignment.diagnosis}};
    for (const Task& task : assignment.tasks) {
        const workbook::Lesson& lesson = task.lesson;
        values["lessons"].push_back(
            {{"id", lesson.id}, {"place", lesson.place.string()}, {"file", lesson.file}, {"points", task.points}});
        if (fs::exists(lesson.hidden_test())) values["more_cases"] = true;
    }
    if (assignment.diagnosis_points > 0) values["diagnosis_points"] = assignment.diagnosis_points;
    if (assignment.due) values["due"] = shown_time(*assignment.due, assignment.due_offset_minutes);
    if (assignment.late_penalty > 0) values["late_penalty"] = assignment.late_penalty;
    return render_template("handout.md", values);
}

/// A variant's pack holds the lesson alone, so the chapter's primer is put beside it.
void make_personal(Assignment& assignment, const std::string& student, const fs::path& folder) {
    for (Task& task : assignment.tasks) {
        if (!is_personal(assignment, task)) continue;
        const fs::path chapter = task.lesson.folder().parent_path();
        task = variant_for(assignment, task, student, folder / task.lesson.id).task;
        for (const fs::directory_entry& entry : fs::directory_iterator(chapter)) {
            if (entry.is_symlink() || !entry.is_regular_file()) continue;
            support::write_file(task.lesson.folder().parent_path() / entry.path().filename(),
                                support::read_file(entry).value_or(""));
        }
    }
}

/// What is hidden in .clinic/ is easily left behind, unless the archive has a folder round it.
void write_in_folder(const FileSet& handout, const fs::path& destination) {
    const std::string stem = archive_stem(destination.filename());
    FileSet files;
    for (const auto& [name, content] : handout) files[fs::path(stem) / name] = content;
    write_file_set(destination, files);
}

}  // namespace

FileSet handout_files(Assignment assignment, const std::string& student) {
    if (assignment.variants && student.empty()) {
        throw std::runtime_error(
            "with `variants = true` each student gets their own handout. Add --roster FILE, and name a folder with "
            "--out.");
    }
    const support::TemporaryFolder variants;
    make_personal(assignment, student, variants.path());
    FileSet files;
    add_assignment(files, assignment, kHandoutState, Readers::Students);
    if (!student.empty()) files[kStudentRecord] = student + '\n';
    const support::TemporaryFolder folder;
    write_file_set(folder.path(), files);
    const workbook::Sources sources{{folder.path() / kHandoutState / "pack"}, false};
    workbook::Workspace(folder.path(), [](const std::string&) {}).update(workbook::Catalog(sources), sources);
    add_folder(files, folder.path(), "");
    files.erase(kHandoutState + std::string("lock"));
    files["README.md"] = handout_readme(assignment, student);
    for (const Task& task : assignment.tasks) {
        if (assignment.diagnosis) files[diagnosis_path(task.lesson)] = "";
    }
    return files;
}

void write_handout(const Assignment& assignment, const fs::path& destination) {
    write_in_folder(handout_files(assignment), destination);
}

void write_handouts(const Assignment& assignment, const Roster& roster, const fs::path& folder) {
    if (!archive_stem(folder.filename()).empty() || fs::is_regular_file(folder))
        throw std::runtime_error("with --roster there is a zip for each student, so --out must name a folder.");
    for (const RosterEntry& student : roster)
        write_in_folder(handout_files(assignment, student.id), folder / (student.id + ".zip"));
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
    toml::table record{{"format", 1}, {"workbook_version", workbook::version()}};
    if (const auto student = support::read_file(workspace.root() / kStudentRecord))
        record.insert("student", valid_text(trimmed(*student)));
    std::ostringstream text;
    text << record << '\n';
    files[kSubmissionRecord] = text.str();
    write_zip(zip, files);
    return packed;
}

}  // namespace clinic::grading
