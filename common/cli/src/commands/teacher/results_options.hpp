// What `grade` and `merge` share: where results go, and what is said about them.
#pragma once

#include <fmt/core.h>

#include "clinic/grading/grade.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {

class ResultsOptions {
public:
    void declare(Arguments& arguments) {
        arguments.text("--out", folder_, "DIR", "Where the results go", true);
        arguments.text("--gradebook", gradebook_, "CSV", "Fill in a copy of this Canvas gradebook or Moodle worksheet");
        arguments.text("--column", column_, "HEADER", "The gradebook's column, by its header or its number");
        arguments.flag("--scale", scale_, "Convert scores to the gradebook's maximum");
        arguments.text("--overrides", overrides_, "CSV", "Points set by hand, besides those in DIR/overrides.csv");
    }

    grading::OutputOptions output() const {
        if (folder_.empty()) throw std::runtime_error("--out needs the name of a folder.");
        if (gradebook_.empty() && (scale_ || !column_.empty()))
            throw std::runtime_error("--column and --scale need --gradebook.");
        return {folder_, gradebook_, column_, scale_, overrides_};
    }

    void print(const grading::Results& results) const {
        std::size_t unplaced = results.unplaced.size();
        std::size_t late = 0;
        std::size_t unmarked = 0;
        double points = 0;
        for (const grading::StudentGrade& student : results.students) {
            unplaced += student.unplaced.size();
            late += student.late ? 1 : 0;
            points += student.score();
            for (const grading::LessonGrade& lesson : student.lessons) {
                unmarked += lesson.awaits_diagnosis_mark() ? 1 : 0;
                if (lesson.status != grading::Status::NeedsReview) continue;
                fmt::print("{}\n", report::printable(fmt::format("needs-review: {}, {}: {}", student.id, lesson.id,
                                                                 lesson.review.empty() ? "" : lesson.review.front())));
            }
        }
        for (const std::string& warning : results.warnings) remark("warning: " + report::printable(warning));
        fmt::print("{}", counted(results.students.size(), "student"));
        if (!results.students.empty()) {
            const grading::StudentGrade& any = results.students.front();
            fmt::print(", {}, a mean of {:.1f} of {}", counted(any.lessons.size(), "lesson"),
                       points / results.students.size(), any.max_score());
        }
        fmt::print("{}. Isolation: {}.\n", late == 0 ? "" : fmt::format(", {} late", late), results.isolation);
        if (unplaced != 0) fmt::print("Not graded: {}, listed on the class's page.\n", counted(unplaced, "file"));
        const std::filesystem::path folder = folder_;
        if (unmarked != 0)
            fmt::print("Diagnoses to mark: {}, in {}\n", unmarked, (folder / "diagnosis-points.csv").string());
        fmt::print("The class's page: {}\n", (folder / "class.html").string());
        if (!gradebook_.empty()) fmt::print("To upload: {}\n", (folder / grading::kFilledGradebook).string());
    }

private:
    std::string folder_;
    std::string gradebook_;
    std::string column_;
    std::string overrides_;
    bool scale_ = false;
};

}  // namespace clinic::cli
