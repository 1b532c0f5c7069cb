#include "clinic/grading/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "clinic/workbook/check.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "text.hpp"
#include "times.hpp"

namespace clinic::grading {
namespace {

using workbook::TomlFile;

constexpr int kMaxPoints = 10000;

int whole_number(const TomlFile& file, const std::string& field, int least, int most, int otherwise) {
    if (!file.has(field)) return otherwise;
    const auto* value = file.table().at_path(field).as_integer();
    if (value == nullptr || value->get() < least || value->get() > most) {
        file.fail(field, fmt::format("must be a whole number from {} to {}, without quotes.", least, most));
    }
    return static_cast<int>(value->get());
}

std::vector<Task> read_tasks(const TomlFile& file, const workbook::Catalog& catalog) {
    const Words names = file.texts("lessons");
    if (names.empty()) file.fail("lessons", R"(must name some, such as ["byte-count", "missing-guard"].)");
    std::vector<Task> tasks;
    try {
        tasks = tasks_named(catalog, names);
    } catch (const std::runtime_error& error) {
        file.fail("lessons", fmt::format("cannot be used: {}", error.what()));
    }
    if (tasks.size() != names.size()) file.fail("lessons", "names a lesson twice.");

    const bool by_lesson = file.table()["points"].is_table();
    Words ids;
    for (Task& task : tasks) {
        task.points = whole_number(file, by_lesson ? "points." + task.lesson.id : "points", 0, kMaxPoints, task.points);
        ids.push_back(task.lesson.id);
    }
    if (by_lesson) file.allow_only(ids, "points");
    return tasks;
}

std::optional<bool> shows_findings(const TomlFile& file, const char* field) {
    if (!file.has(field)) return std::nullopt;
    const std::string feedback = file.text(field);
    if (!is_listed(feedback, "findings symptoms")) file.fail(field, R"(must be "findings" or "symptoms".)");
    return feedback == "findings";
}

const char* feedback_named(bool shows_findings) { return shows_findings ? "findings" : "symptoms"; }

void read_lateness(const TomlFile& file, Assignment& assignment) {
    assignment.late_penalty = whole_number(file, "late_penalty", 0, 100, 0);
    if (!file.has("due")) return;
    const auto due = file.table()["due"].value<toml::date_time>();
    assignment.due = due ? seconds_of(*due) : std::nullopt;
    if (!assignment.due)
        file.fail("due", "must have a date, a time and a time zone, without quotes: 2026-10-01T23:59:00-07:00.");
    assignment.due_offset_minutes = due->offset->minutes;
}

void read_variants(const TomlFile& file, Assignment& assignment) {
    assignment.variants = file.flag("variants");
    if (!assignment.variants) return;
    if (assignment.seed.empty()) file.fail("variants", "needs a `seed`, without which anyone could make them.");
    if (std::ranges::none_of(assignment.tasks, [&](const Task& task) { return is_personal(assignment, task); }))
        file.fail("variants", "needs a lesson that has them. `clinic list --json` says which do.");
}

}  // namespace

Assignment load_assignment(const std::filesystem::path& path, workbook::Sources sources) {
    const TomlFile file(path);
    file.require_format();
    file.allow_only({"format", "title", "lessons", "packs", "points", "seed", "hints", "feedback", "diagnosis",
                     "limits", "workbook_version", "marked_feedback", "show_hidden", "diagnosis_points", "variants",
                     "due", "late_penalty"});
    const Words packs = file.texts("packs");
    for (auto pack = packs.rbegin(); pack != packs.rend(); ++pack) {
        sources.packs.insert(sources.packs.begin(), path.parent_path() / *pack);
    }

    Assignment assignment;
    assignment.tasks = read_tasks(file, workbook::Catalog(sources));
    if (file.has("title")) assignment.title = file.text("title");
    if (file.has("seed")) assignment.seed = file.text("seed");
    if (file.has("workbook_version")) assignment.workbook_version = file.text("workbook_version");
    if (file.has("hints")) assignment.hints = whole_number(file, "hints", 0, 100, 0);
    assignment.diagnosis_points = whole_number(file, "diagnosis_points", 0, kMaxPoints, 0);
    assignment.diagnosis = file.flag("diagnosis", assignment.diagnosis_points > 0);
    if (assignment.diagnosis_points > 0 && !assignment.diagnosis)
        file.fail("diagnosis_points", "needs `diagnosis = true`.");
    assignment.show_findings = shows_findings(file, "feedback").value_or(true);
    assignment.show_findings_when_marked = shows_findings(file, "marked_feedback");
    assignment.show_hidden = file.flag("show_hidden");
    read_lateness(file, assignment);
    read_variants(file, assignment);
    if (file.has("limits")) file.allow_only({"cpu_seconds", "memory_mb"}, "limits");
    assignment.cpu_seconds = whole_number(file, "limits.cpu_seconds", 1, 3600, assignment.cpu_seconds);
    assignment.memory_mb = whole_number(file, "limits.memory_mb", 64, 1 << 20, assignment.memory_mb);
    return assignment;
}

std::vector<Task> tasks_named(const workbook::Catalog& catalog, const std::vector<std::string>& names) {
    std::vector<Task> tasks;
    for (const std::string& name : names) {
        const workbook::Lesson& lesson = catalog.find(std::string(trimmed(name)));
        const auto same = [&lesson](const Task& task) { return task.lesson.id == lesson.id; };
        if (std::none_of(tasks.begin(), tasks.end(), same)) tasks.push_back({lesson});
    }
    return tasks;
}

std::string to_toml(const Assignment& assignment, const std::string& pack) {
    toml::array lessons;
    toml::table points;
    for (const Task& task : assignment.tasks) {
        lessons.push_back(task.lesson.id);
        points.insert(task.lesson.id, task.points);
    }
    toml::table table{
        {"format", TomlFile::kFormat},
        {"title", assignment.title},
        {"workbook_version", workbook::version()},
        {"packs", toml::array{pack}},
        {"lessons", lessons},
        {"points", points},
        {"feedback", feedback_named(assignment.show_findings)},
        {"diagnosis", assignment.diagnosis},
        {"limits", toml::table{{"cpu_seconds", assignment.cpu_seconds}, {"memory_mb", assignment.memory_mb}}}};
    if (!assignment.seed.empty()) table.insert("seed", assignment.seed);
    if (assignment.show_findings_when_marked)
        table.insert("marked_feedback", feedback_named(*assignment.show_findings_when_marked));
    if (assignment.show_hidden) table.insert("show_hidden", true);
    if (assignment.diagnosis_points > 0) table.insert("diagnosis_points", assignment.diagnosis_points);
    if (assignment.variants) table.insert("variants", true);
    if (assignment.due) table.insert("due", moment_at(*assignment.due, assignment.due_offset_minutes));
    if (assignment.late_penalty > 0) table.insert("late_penalty", assignment.late_penalty);
    std::ostringstream text;
    text << table << '\n';
    return text.str();
}

Words warnings_about_tags(const Assignment& assignment) {
    Words warnings;
    for (const Task& task : assignment.tasks) {
        if (task.lesson.root != workbook::stock_root())
            support::append(warnings, workbook::warnings_about_tags(task.lesson));
    }
    return warnings;
}

bool is_personal(const Assignment& assignment, const Task& task) {
    return assignment.variants && task.lesson.has_variants();
}

std::string diagnosis_file(const workbook::Lesson& lesson) {
    return std::filesystem::path(lesson.file).replace_extension(".diagnosis.txt");
}

}  // namespace clinic::grading
