#include "judging/forms.hpp"

#include <cstdlib>

#include "clinic/workbook/variants.hpp"
#include "intake/file_names.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

/// An exported lesson has no solution, and its program differs between variants in the same places.
TokenCounts tokens_of(const workbook::Lesson& lesson) {
    return count_tokens(
        with_included_files(std::filesystem::exists(lesson.solution()) ? lesson.solution() : lesson.original()));
}

}  // namespace

Form variant_for(const Assignment& assignment, const Task& task, const std::string& student,
                 const std::filesystem::path& pack) {
    workbook::Variant variant = workbook::make_variant(task.lesson, assignment.seed + '\n' + folded(student), pack);
    return {{std::move(variant.lesson), task.points}, variant.task};
}

Forms::Forms(const Assignment& assignment, const Task& task, const Words& students, const std::filesystem::path& folder)
    : public_{task} {
    if (!is_personal(assignment, task)) return;
    public_tokens_ = tokens_of(task.lesson);
    for (const std::string& student : students) {
        if (personal_.contains(student)) continue;
        Form form = variant_for(assignment, task, student, folder / task.lesson.id / digest(student));
        TokenCounts changes = difference(public_tokens_, tokens_of(form.task.lesson));
        personal_[student] = {std::move(form), std::move(changes)};
    }
}

const Form& Forms::of(const std::string& student) const {
    return personal_.empty() ? public_ : personal_.at(student).form;
}

const Form* Forms::likelier_than(const Form& own, const FileSet& answer) const {
    if (personal_.empty()) return nullptr;
    TokenCounts written = difference(public_tokens_, count_tokens(answer));
    // Distances are counted from that of the public program, so that only a variant's few changes need be looked at.
    const Form* nearest = &public_;
    int least = 0;
    int own_distance = 0;
    for (const auto& [student, personal] : personal_) {
        int distance = 0;
        for (const auto& [token, change] : personal.changes)
            distance += std::abs(written[token] - change) - std::abs(written[token]);
        if (&personal.form == &own) own_distance = distance;
        if (distance >= least) continue;
        least = distance;
        nearest = &personal.form;
    }
    return least < own_distance && nearest->variant != own.variant ? nearest : nullptr;
}

Words Forms::students_with(const std::string& variant) const {
    Words students;
    for (const auto& [student, personal] : personal_) {
        if (personal.form.variant == variant) students.push_back(student);
    }
    return students;
}

}  // namespace clinic::grading
