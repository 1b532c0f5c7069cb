#include "outputs/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/support/files.hpp"
#include "judging/judge.hpp"
#include "outputs/copies.hpp"
#include "outputs/gradebook.hpp"
#include "outputs/overrides.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

struct Format {
    std::string_view platform;  ///< Empty for one that is always written.
    const char* file;
    std::string (*write)(const Results&);
};

constexpr Format kFormats[] = {
#define CLINIC_FORMAT(platform, file, function) {platform, file, function},
#include "outputs/formats.def"
#undef CLINIC_FORMAT
};

void require_known_platform(const std::string& platform) {
    std::set<std::string_view> known;
    for (const Format& format : kFormats) known.insert(format.platform);
    if (known.contains(platform)) return;
    std::string names;
    for (const std::string_view name : known) names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
    throw std::runtime_error(fmt::format("there is no platform `{}`. Choose one of {}.", platform, names));
}

/// Pages of students who are no longer in the download would be sent out with the rest.
void remove_stale_pages(const Results& results, const fs::path& folder) {
    std::set<fs::path> current;
    for (const StudentGrade& student : results.students) current.insert(folder / feedback_path(student));
    std::error_code ignored;
    for (const fs::directory_entry& page : fs::directory_iterator(folder / "feedback", ignored)) {
        if (current.count(page) == 0 && contains(support::read_file(page).value_or(""), kFeedbackPageMark))
            fs::remove(page, ignored);
    }
}

void write_students_files(Results& results, const fs::path& folder) {
    remove_stale_pages(results, folder);
    const SimilarityFolder similarity(folder, results);
    for (const StudentGrade& student : results.students) {
        std::vector<std::optional<Verdict>> verdicts;
        for (const LessonGrade& lesson : student.lessons) {
            const auto& verdict = verdicts.emplace_back(stored_verdict(folder, lesson.verdict));
            if (verdict) similarity.add(student, lesson, verdict->sources);
        }
        support::write_file(folder / feedback_path(student), feedback_page(results, student, verdicts));
    }
}

}  // namespace

std::set<std::string> roster_of(const OutputOptions& output) {
    return output.gradebook.empty() ? std::set<std::string>{} : Gradebook(output.gradebook).ids();
}

void prepare_outputs(const OutputOptions& output, const std::string& title) {
    require_known_platform(output.platform);
    if (!output.gradebook.empty()) Gradebook(output.gradebook).grade_column(output.column, title);
    std::error_code error;
    for (const char* written : {"grades.csv", kFilledGradebook}) {
        if (!fs::equivalent(output.gradebook, output.folder / written, error)) continue;
        throw std::runtime_error(output.gradebook.string() + " would be replaced. Move it, or name another --out.");
    }
    const bool holds_results = fs::exists(verdicts_folder(output.folder)) || fs::exists(output.folder / "results.json");
    for (const Format& format : kFormats) {
        if (holds_results || !format.platform.empty() || !fs::exists(output.folder / format.file)) continue;
        throw std::runtime_error((output.folder / format.file).string() +
                                 " is not from an earlier run, and would be replaced. Name another --out.");
    }
    // Grades are nobody else's business, and under the isolation `user` only this keeps submissions from them.
    if (fs::create_directories(output.folder, error)) fs::permissions(output.folder, fs::perms::owner_all, error);
    fs::create_directories(verdicts_folder(output.folder), error);
    if (error)
        throw std::runtime_error(fmt::format("cannot write in {}: {}.", output.folder.string(), error.message()));
    read_overrides(output);
}

void write_outputs(Results& results, const OutputOptions& output) {
    apply_overrides(read_overrides(output), results);
    name_copies(results);
    std::sort(results.students.begin(), results.students.end(), [](const auto& left, const auto& right) {
        return left.needs_review() != right.needs_review() ? left.needs_review() : left.id < right.id;
    });
    if (!output.gradebook.empty()) {
        support::write_file(output.folder / kFilledGradebook, Gradebook(output.gradebook).filled(results, output));
    } else if (fs::exists(output.folder / kFilledGradebook)) {
        results.warnings.push_back(fmt::format("{} is from an earlier run. --gradebook renews it.", kFilledGradebook));
    }
    write_students_files(results, output.folder);
    list_unmarked_diagnoses(results, output.folder);
    if (results.diagnosis) support::write_file(output.folder / "diagnoses.html", diagnoses_page(results));
    for (const Format& format : kFormats) {
        if (format.platform.empty() || format.platform == output.platform)
            support::write_file(output.folder / format.file, format.write(results));
    }
}

std::string feedback_text(const LessonGrade& lesson) {
    std::string text = fmt::format("{}: {}\n", slug(lesson.status), lesson.summary);
    if (lesson.override_reason) text += fmt::format("The teacher set the points: {}\n", *lesson.override_reason);
    text += lesson.feedback;
    if (!lesson.reproduce.empty()) text += fmt::format("To see it again: {}\n", lesson.reproduce);
    return text;
}

std::string lateness_text(const StudentGrade& student) {
    std::string text = student.late ? "It came in late." : "";
    if (student.late_percent > 0)
        text =
            fmt::format("It came in late, which costs {}%: {} points.", student.late_percent, student.late_penalty());
    return student.late_remark.empty() ? text : text + " The teacher says: " + student.late_remark;
}

std::string review_text(const LessonGrade& lesson) {
    std::string text;
    for (const std::string& reason : lesson.review) text += reason + '\n';
    return text;
}

}  // namespace clinic::grading
