#include "outputs/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "clinic/support/files.hpp"
#include "outputs/csv.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwnOverrides = "overrides.csv";
constexpr const char* kDiagnosisPoints = "diagnosis-points.csv";
constexpr const char* kHeader = "student,lesson,points,reason\n";
constexpr std::string_view kDiagnosisEnding = ":diagnosis";
constexpr std::array<std::string_view, 4> kOverrideFields{"student", "lesson", "points", "reason"};

void read_override_file(const fs::path& file, std::vector<Override>& overrides) {
    Csv csv = read_csv(file);
    if (csv.rows.empty() && !trimmed(csv.bytes).empty())
        throw std::runtime_error(file.string() + " must have the columns student, lesson, points and reason.");
    std::array<std::size_t, 4> columns{0, 1, 2, 3};
    bool has_more_columns = false;
    for (const Row& row : csv.rows) {
        const auto column_of = [&row](std::string_view name) -> std::size_t {
            const auto named = [name](const Cell& cell) { return lower_case(cell.text) == name; };
            return std::find_if(row.cells.begin(), row.cells.end(), named) - row.cells.begin();
        };
        if (column_of("student") < row.cells.size() && column_of("lesson") < row.cells.size()) {
            std::transform(kOverrideFields.begin(), kOverrideFields.end(), columns.begin(), column_of);
            has_more_columns = columns[3] + 1 < row.cells.size();
            continue;
        }
        if (row[0].starts_with('#')) continue;
        if (row[columns[2]].empty() && row[columns[1]].ends_with(kDiagnosisEnding)) continue;
        const std::string place = fmt::format("{}:{}", file.string(), row.line);
        const double points = parse_number(row[columns[2]]).value_or(-1);
        if (points < 0 || points > 1e6 || points != std::floor(points)) {
            throw std::runtime_error(fmt::format(
                "{}: the points are `{}`, and must be a whole number. The columns are student, lesson, points, reason.",
                place, valid_text(row[columns[2]])));
        }
        std::string reason = row[columns[3]];
        // A reason that was typed with commas and no quotes runs on.
        for (std::size_t column = columns[3] + 1; !has_more_columns && column < row.cells.size(); ++column) {
            if (!row[column].empty()) reason += ", " + std::string(trimmed(row[column]));
        }
        overrides.push_back({place, valid_text(row[columns[0]]), valid_text(row[columns[1]]), static_cast<int>(points),
                             valid_text(reason)});
    }
}

/// By id, or else by a name that only one student has.
class StudentFinder {
public:
    explicit StudentFinder(Results& results) {
        for (StudentGrade& student : results.students) {
            by_id_.try_emplace(student.id, &student);
            // As a spreadsheet shows an id that could be taken for a formula.
            by_id_.try_emplace('\'' + student.id, &student);
            by_name_.emplace(folded(student.name), &student);
        }
    }

    StudentGrade* find(const std::string& id_or_name) const {
        if (const auto found = by_id_.find(composed(id_or_name)); found != by_id_.end()) return found->second;
        return by_name_.count(folded(id_or_name)) == 1 ? by_name_.find(folded(id_or_name))->second : nullptr;
    }

private:
    std::map<std::string, StudentGrade*> by_id_;
    std::multimap<std::string, StudentGrade*> by_name_;
};

void require_at_most(const Override& change, int most) {
    if (change.points <= most) return;
    throw std::runtime_error(fmt::format("{}: {} is worth at most {}. Correct that, and run this again.", change.place,
                                         change.lesson, most));
}

void set_points(const Override& change, LessonGrade& grade, Words& warnings) {
    require_at_most(change, grade.max_score);
    if (!grade.override_reason && change.points < grade.score) {
        warnings.push_back(
            fmt::format("{} gives {} points to work that now earns {}. Remove the line if it is out of date.",
                        change.place, change.points, grade.score));
    }
    if (grade.status == Status::NeedsReview) grade.summary = "a teacher has looked at it";
    grade.score = change.points;
    grade.status = change.points == grade.max_score ? Status::Passed : Status::Failed;
    grade.override_reason = change.reason;
}

/// False when the student has nothing of that name.
bool apply(const Override& change, StudentGrade& student, Words& warnings) {
    const std::string name = lower_case(change.lesson);
    for (LessonGrade& lesson : student.lessons) {
        if (name == lower_case(lesson.id)) {
            set_points(change, lesson, warnings);
        } else if (name == lower_case(lesson.id).append(kDiagnosisEnding)) {
            require_at_most(change, lesson.diagnosis_mark.max_score);
            lesson.diagnosis_mark.score = change.points;
            lesson.diagnosis_mark.comment = change.reason;
        } else {
            continue;
        }
        student.absent = false;
        return true;
    }
    if (name != "late") return false;
    require_at_most(change, 100);
    student.late |= change.points > 0;
    student.late_percent = change.points;
    student.late_remark = change.reason;
    return true;
}

}  // namespace

std::vector<Override> overrides_in(const fs::path& folder) {
    std::vector<Override> overrides;
    for (const char* name : {kDiagnosisPoints, kOwnOverrides}) {
        if (fs::exists(folder / name)) read_override_file(folder / name, overrides);
    }
    return overrides;
}

std::vector<Override> read_overrides(const OutputOptions& output) {
    const fs::path own = output.folder / kOwnOverrides;
    if (!fs::exists(own)) support::write_file(own, kHeader);
    std::vector<Override> overrides = overrides_in(output.folder);

    const fs::path memo = output.folder / ".overrides-path";
    const fs::path named =
        output.overrides.empty() ? fs::path(support::read_file(memo).value_or("")) : output.overrides;
    if (named.empty()) return overrides;
    if (output.overrides.empty() && !fs::exists(named)) {
        throw std::runtime_error(
            fmt::format("{}, the overrides of an earlier run, is gone. Name it with --overrides, "
                        "or remove {}.",
                        named.string(), memo.string()));
    }
    read_override_file(named, overrides);
    support::write_file(memo, fs::absolute(named).string());
    return overrides;
}

void apply_overrides(const std::vector<Override>& overrides, Results& results) {
    const StudentFinder students(results);
    for (const Override& change : overrides) {
        StudentGrade* student = students.find(change.student);
        if (student != nullptr && apply(change, *student, results.warnings)) continue;
        // The student may be in another shard.
        if (results.shard.count > 1) continue;
        results.warnings.push_back(
            fmt::format("{} was not applied: there is no student `{}` with a lesson `{}`. Correct it, or if "
                        "nothing was sent enter that grade by hand.",
                        change.place, change.student, change.lesson));
    }
}

void list_unmarked_diagnoses(const Results& results, const fs::path& folder) {
    const fs::path file = folder / kDiagnosisPoints;
    const Csv csv = fs::exists(file) ? read_csv(file) : Csv{kHeader};
    // Lines are added only to a file whose columns are still where we put them.
    if (!csv.rows.empty() && (csv.rows[0][0] != "student" || csv.rows[0][1] != "lesson")) return;
    std::set<Words> listed;
    for (const Row& row : csv.rows) listed.insert({row[0], row[1]});
    std::string lines;
    for (std::size_t number = 0; !results.students.empty() && number < results.students[0].lessons.size(); ++number) {
        for (const StudentGrade& student : results.students) {
            const LessonGrade& lesson = student.lessons.at(number);
            const std::string name = lesson.id + std::string(kDiagnosisEnding);
            if (!lesson.awaits_diagnosis_mark() || listed.contains({student.id, name}) ||
                listed.contains({'\'' + student.id, name}))
                continue;
            lines += fmt::format("{1}{0}{2}{0}{0}\n", csv.separator, csv_cell(student.id), csv_cell(name));
        }
    }
    if (lines.empty()) return;
    support::write_file(file, in_own_encoding(csv, csv.bytes + (csv.bytes.ends_with('\n') ? "" : "\n") + lines));
}

}  // namespace clinic::grading
