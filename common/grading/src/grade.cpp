#include "clinic/grading/grade.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/grading/classwork.hpp"
#include "intake/sender.hpp"
#include "intake/submissions.hpp"
#include "judging/class_grader.hpp"
#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

void drop_unanswered(std::vector<Task>& tasks, const Download& download) {
    std::set<std::string> sent;
    for (const Submission& submission : download.submissions) sent.merge(lessons_answered(submission, tasks));
    std::erase_if(tasks, [&sent](const Task& task) { return !sent.contains(task.lesson.id); });
    if (tasks.empty()) throw std::runtime_error("no file is named as a lesson's is. Name the lessons with --lessons.");
}

/// Takes the lateness, and for variants the student, from what an autograder's platform has said.
void apply_metadata(const Assignment& assignment, const GradeOptions& options, const Roster& roster,
                    Download& download) {
    const Sender sender = read_sender(options.metadata);
    Submission& submission = download.submissions.front();
    const auto due = std::max(assignment.due, sender.due);
    download.shows_lateness = true;
    submission.late = due && sender.sent > due;
    if (!assignment.variants) return;
    if (sender.identities.empty()) {
        throw std::runtime_error(fmt::format("{} does not say who sent this, and each student has their own variant.",
                                             options.metadata.string()));
    }
    const std::string claimed = folded(place_files(submission, {}).handout_of);
    for (const std::string& identity : sender.identities) {
        Download trial{.submissions = {{identity, identity}}};
        match_to_roster(trial, roster, false);
        submission.roster_id = folded(identity) == claimed ? identity : trial.submissions.front().roster_id;
        if (!submission.roster_id.empty()) return;
    }
    submission.id = sender.identities.front();
}

Download read_download(const Assignment& assignment, const GradeOptions& options, Words& warnings) {
    const Roster roster = options.roster.empty() ? Roster{} : read_roster(options.roster);
    DownloadHints hints{options.submissions, composed(options.student), roster_of(options.output), assignment.tasks};
    std::vector<Entry> entries =
        read_entries(options.submissions, options.output.folder, is_worth_reading, options.name_encoding);
    if (const auto entry = std::ranges::find_if(entries, &Entry::has_foreign_name); entry != entries.end()) {
        warnings.push_back(fmt::format(
            "Some names are not UTF-8, such as {}, so they match no gradebook or roster. Windows zips names in its own "
            "language's encoding: give it with --name-encoding, such as GBK, BIG5, CP932, CP949, CP866 or CP850.",
            entry->path));
    }
    Download download = sort_by_student(std::move(entries), hints);
    if (download.submissions.empty()) {
        throw std::runtime_error(fmt::format(
            "{} holds no student's folder or archive, and is no download from Canvas or Moodle. If it is all one "
            "student's work, add --student NAME.",
            options.submissions.string()));
    }
    if (!options.metadata.empty()) {
        apply_metadata(assignment, options, roster, download);
    } else if (!roster.empty()) {
        support::append(warnings, match_to_roster(download, roster, options.student.empty()));
    }
    return download;
}

std::string batch_of(const Assignment& assignment, const Download& download) {
    std::string text = assignment.seed + to_toml(assignment, "");
    for (const Submission& submission : download.submissions) text += submission.id + '\n';
    return digest(text);
}

std::vector<std::string> warnings_about(const Assignment& assignment, const GradeOptions& options,
                                        const runner::Sandbox& sandbox, const Download& download) {
    Words warnings;
    if (assignment.late_penalty > 0 && download.layout != "canvas" && !download.shows_lateness) {
        warnings.emplace_back(
            "This download does not show who was late, so no penalty was taken. For each late student add a line such "
            "as `ID,late,10,A day late` to overrides.csv.");
    }
    if (assignment.variants && options.roster.empty() && download.layout != "folders") {
        warnings.emplace_back(
            "Variants were made from the download's ids. Unless the handouts had those ids too, add their --roster.");
    }
    if (!assignment.workbook_version.empty() && assignment.workbook_version != workbook::version()) {
        warnings.push_back(fmt::format("The assignment was made for version {} of the workbook, and this is {}.",
                                       assignment.workbook_version, workbook::version()));
    }
    if (!sandbox.hides_files()) {
        warnings.push_back(
            fmt::format("With the isolation `{}`, only their permissions keep submissions from reading files.",
                        sandbox.isolation()));
    }
    std::set<std::filesystem::path> secrets{options.submissions, options.output.folder};
    for (const Task& task : assignment.tasks) secrets.insert(task.lesson.root);
    for (const std::filesystem::path& secret : secrets) {
        if (sandbox.offers(std::filesystem::weakly_canonical(std::filesystem::absolute(secret))))
            warnings.push_back(secret.string() + " lies among the system's libraries, which submissions can read.");
    }
    return warnings;
}

Results grade_download(Assignment assignment, const GradeOptions& options, Download download, Words warnings) {
    if (options.only_lessons_sent) drop_unanswered(assignment.tasks, download);
    prepare_outputs(options.output, assignment.title);
    // A platform answers at once, while students are still at work, and nobody there reads a diagnosis.
    const bool is_marking = options.output.platform.empty();
    if (!is_marking) assignment.diagnosis_points = 0;

    const auto sandbox = runner::Sandbox::open(options.isolation, options.backend);
    const Judge judge(assignment, options, sandbox);
    support::append(warnings, warnings_about(assignment, options, sandbox, download));
    Results results{.title = assignment.title,
                    .workbook_version = workbook::version(),
                    .backend = options.backend,
                    .isolation = sandbox.isolation(),
                    .layout = download.layout,
                    .batch = batch_of(assignment, download),
                    .shard = options.shard,
                    .show_findings = is_marking
                                         ? assignment.show_findings_when_marked.value_or(assignment.show_findings)
                                         : assignment.show_findings,
                    .diagnosis = assignment.diagnosis,
                    .warnings = warnings,
                    .show_hidden = is_marking && assignment.show_hidden};
    if (options.shard.index == 1) results.unplaced = download.unplaced;
    ClassGrader grader(assignment, options, judge, results);
    grader.enrol(download.submissions);
    download = {};
    grader.run();
    if (is_marking) support::append(results.warnings, warnings_about_tags(assignment));
    write_outputs(results, options.output);
    return results;
}

}  // namespace

Results grade(Assignment assignment, const GradeOptions& options) {
    Words warnings;
    Download download = read_download(assignment, options, warnings);
    return grade_download(std::move(assignment), options, std::move(download), warnings);
}

Results grade_collected(Assignment assignment, const GradeOptions& options, const Roster& roster,
                        const std::set<std::string>& late) {
    Download download{.shows_lateness = true};
    for (const RosterEntry& student : roster) {
        const std::filesystem::path folder = options.submissions / student.id;
        Submission& submission = download.submissions.emplace_back(Submission{.id = student.id,
                                                                              .name = student.name,
                                                                              .late = late.contains(student.id),
                                                                              .roster_id = student.id,
                                                                              .absent = !exists(folder)});
        if (submission.absent) continue;
        for (Entry& entry : read_entries(folder, options.output.folder, is_worth_reading)) {
            const std::string name = entry.path;
            entry.path = student.id + '/' + name;
            if (!entry.is_folder) submission.files.push_back({name, std::move(entry)});
        }
    }
    std::ranges::sort(download.submissions, {}, &Submission::id);
    return grade_download(std::move(assignment), options, std::move(download), {});
}

}  // namespace clinic::grading
