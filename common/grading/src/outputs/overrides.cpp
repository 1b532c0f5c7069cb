#include "outputs/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "clinic/support/files.hpp"
#include "outputs/csv.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOwnOverrides = "overrides.csv";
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
LessonGrade* overridden_grade(const Override& change, Results& results) {
    std::vector<StudentGrade*> named;
    for (StudentGrade& student : results.students) {
        if (student.id == change.student || csv_cell(student.id) == change.student) {
            named = {&student};
            break;
        }
        if (lower_case(student.name) == lower_case(change.student)) named.push_back(&student);
    }
    if (named.size() != 1) return nullptr;
    for (LessonGrade& lesson : named.front()->lessons) {
        if (lesson.id == lower_case(change.lesson) || lesson.id == change.lesson) return &lesson;
    }
    return nullptr;
}

}  // namespace

std::vector<Override> overrides_in(const fs::path& folder) {
    std::vector<Override> overrides;
    if (fs::exists(folder / kOwnOverrides)) read_override_file(folder / kOwnOverrides, overrides);
    return overrides;
}

std::vector<Override> read_overrides(const OutputOptions& output) {
    const fs::path own = output.folder / kOwnOverrides;
    if (!fs::exists(own)) support::write_file(own, "student,lesson,points,reason\n");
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
    for (const Override& change : overrides) {
        LessonGrade* grade = overridden_grade(change, results);
        if (grade == nullptr) {
            // The student may be in another shard.
            if (results.shard.count > 1) continue;
            results.warnings.push_back(
                fmt::format("{} was not applied: there is no student `{}` with a lesson `{}`. Correct it, or if "
                            "nothing was sent enter that grade by hand.",
                            change.place, change.student, change.lesson));
            continue;
        }
        if (change.points > grade->max_score) {
            throw std::runtime_error(fmt::format("{}: {} is worth at most {}. Correct that, and run this again.",
                                                 change.place, grade->id, grade->max_score));
        }
        if (!grade->override_reason && change.points < grade->score) {
            results.warnings.push_back(
                fmt::format("{} gives {} points to work that now earns {}. Remove the line if it is out of date.",
                            change.place, change.points, grade->score));
        }
        if (grade->status == Status::NeedsReview) grade->summary = "a teacher has looked at it";
        grade->score = change.points;
        grade->status = change.points == grade->max_score ? Status::Passed : Status::Failed;
        grade->override_reason = change.reason;
    }
}

}  // namespace clinic::grading
