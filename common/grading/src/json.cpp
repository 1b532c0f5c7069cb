// All of this part's JSON is in one file, since the library is slow to compile.
#include "clinic/report/json.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "judging/judge.hpp"
#include "outputs/outputs.hpp"
#include "text.hpp"

namespace clinic::grading {

using Json = nlohmann::ordered_json;

namespace {

constexpr int kSchema = 1;

std::string dumped(const Json& json) { return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n'; }

void put_unless_empty(Json& object, const char* name, const Json& value) {
    const bool is_blank = value.is_string() ? value.get_ref<const std::string&>().empty() : value.empty();
    if (!is_blank) object[name] = value;
}

Json encode(const std::vector<Unplaced>& files) {
    Json list = Json::array();
    for (const Unplaced& file : files) list.push_back({{"path", file.path}, {"reason", file.reason}});
    return list;
}

Json encode(const LessonGrade& lesson) {
    Json json{{"id", lesson.id},
              {"score", lesson.score},
              {"max_score", lesson.max_score},
              {"status", std::string(slug(lesson.status))},
              {"summary", lesson.summary}};
    put_unless_empty(json, "file", lesson.file);
    put_unless_empty(json, "findings", lesson.findings);
    put_unless_empty(json, "review", lesson.review);
    put_unless_empty(json, "feedback", lesson.feedback);
    put_unless_empty(json, "reproduce", lesson.reproduce);
    put_unless_empty(json, "diagnosis", lesson.diagnosis);
    put_unless_empty(json, "verdict", lesson.verdict);
    if (lesson.override_reason) json["override"] = *lesson.override_reason;
    return json;
}

std::vector<Unplaced> decode_unplaced(const Json& list) {
    std::vector<Unplaced> files;
    for (const Json& file : list) files.push_back({file.at("path"), file.at("reason")});
    return files;
}

LessonGrade decode_lesson(const Json& json) {
    LessonGrade lesson{.id = json.at("id"),
                       .score = json.at("score"),
                       .max_score = json.at("max_score"),
                       .file = json.value("file", ""),
                       .summary = json.at("summary"),
                       .feedback = json.value("feedback", ""),
                       .reproduce = json.value("reproduce", ""),
                       .findings = json.value("findings", Words{}),
                       .review = json.value("review", Words{}),
                       .diagnosis = json.value("diagnosis", ""),
                       .verdict = json.value("verdict", "")};
    if (json.contains("override")) lesson.override_reason = json.value("override", "");
    for (const Status status : {Status::Passed, Status::Failed, Status::NeedsReview}) {
        if (json.value("status", "") == slug(status)) lesson.status = status;
    }
    return lesson;
}

std::string headline(const StudentGrade& student) {
    std::string text = fmt::format("{} of {} points.\n", student.score(), student.max_score());
    for (const Unplaced& file : student.unplaced) text += fmt::format("Not graded: {}: {}\n", file.path, file.reason);
    return shortened(text, 4000);
}

/// What the platforms show to the student is in `tests`. The reasons for a review are for the staff.
Json staff_data(const Results& results) {
    Json reviews = Json::object();
    for (const LessonGrade& lesson : results.students.front().lessons) {
        if (lesson.status == Status::NeedsReview) reviews[lesson.id] = lesson.review;
    }
    return {
        {"workbook_version", results.workbook_version}, {"isolation", results.isolation}, {"needs_review", reviews}};
}

std::string variable_or(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace

std::string to_json(const Results& results) {
    Json students = Json::array();
    for (const StudentGrade& student : results.students) {
        Json lessons = Json::array();
        for (const LessonGrade& lesson : student.lessons) lessons.push_back(encode(lesson));
        students.push_back({{"id", student.id},
                            {"name", student.name},
                            {"score", student.score()},
                            {"max_score", student.max_score()},
                            {"needs_review", student.needs_review()},
                            {"late", student.late},
                            {"lessons", lessons},
                            {"unplaced", encode(student.unplaced)}});
    }
    return dumped({{"schema", kSchema},
                   {"title", results.title},
                   {"workbook_version", results.workbook_version},
                   {"backend", results.backend},
                   {"isolation", results.isolation},
                   {"layout", results.layout},
                   {"batch", results.batch},
                   {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
                   {"show_findings", results.show_findings},
                   {"diagnosis", results.diagnosis},
                   {"warnings", results.warnings},
                   {"unplaced", encode(results.unplaced)},
                   {"students", students}});
}

Results results_from_json(std::string_view text) try {
    const Json json = Json::parse(text);
    if (json.at("schema") != kSchema) throw std::runtime_error("another version wrote it. Update Kernel Clinic.");
    Results results{.title = json.at("title"),
                    .workbook_version = json.at("workbook_version"),
                    .backend = json.at("backend"),
                    .isolation = json.at("isolation"),
                    .layout = json.at("layout"),
                    .batch = json.at("batch"),
                    .shard = {json.at("shard").at("index"), json.at("shard").at("count")},
                    .show_findings = json.at("show_findings"),
                    .diagnosis = json.at("diagnosis"),
                    .unplaced = decode_unplaced(json.at("unplaced")),
                    .warnings = json.value("warnings", Words{})};
    for (const Json& row : json.at("students")) {
        StudentGrade student{row.at("id"), row.at("name"), row.at("late"), {}, decode_unplaced(row.at("unplaced"))};
        for (const Json& lesson : row.at("lessons")) student.lessons.push_back(decode_lesson(lesson));
        results.students.push_back(std::move(student));
    }
    return results;
} catch (const Json::exception&) {
    throw std::runtime_error("it is damaged, or `clinic grade` did not write it. Grade that shard again.");
}

std::string to_json(const Verdict& verdict) {
    return dumped({{"schema", kSchema},
                   {"concerns", verdict.concerns},
                   {"seed", verdict.seed},
                   {"sources", verdict.sources},
                   {"report", report::to_json(verdict.report)}});
}

std::optional<Verdict> verdict_from_json(std::string_view text) try {
    const Json json = Json::parse(text);
    auto report = report::report_from_json(json.value("report", ""));
    if (!report || json.at("schema") != kSchema) return std::nullopt;
    return Verdict{std::move(*report), json.value("concerns", Words{}), json.at("seed"),
                   json.value("sources", FileSet{})};
} catch (const Json::exception&) {
    return std::nullopt;
}

std::string gradescope_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"name", lesson.id},
                         {"score", lesson.score},
                         {"max_score", lesson.max_score},
                         {"status", lesson.status == Status::Passed ? "passed" : "failed"},
                         {"tags", Words{std::string(slug(lesson.status))}},
                         {"output", feedback_text(lesson)}});
        if (lesson.status != Status::NeedsReview) continue;
        tests.push_back({{"name", lesson.id + ": needs review"},
                         {"status", "failed"},
                         {"visibility", "after_published"},
                         {"output", review_text(lesson)}});
    }
    // The default format would read <<<...>>> as markup.
    return dumped({{"score", student.score()},
                   {"output", headline(student)},
                   {"output_format", "text"},
                   {"test_output_format", "text"},
                   {"extra_data", staff_data(results)},
                   {"tests", tests}});
}

std::string prairielearn_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"name", lesson.id},
                         {"points", lesson.score},
                         {"max_points", lesson.max_score},
                         {"output", feedback_text(lesson)}});
    }
    return dumped({{"gradable", true},
                   {"score", static_cast<double>(student.score()) / std::max(student.max_score(), 1)},
                   {"output", headline(student)},
                   {"extra_data", staff_data(results)},
                   {"tests", tests}});
}

std::string classroom50_result(const Results& results) {
    const StudentGrade& student = results.students.front();
    Json tests = Json::array();
    for (const LessonGrade& lesson : student.lessons) {
        tests.push_back({{"test-name", lesson.id},
                         {"passed", lesson.status == Status::Passed},
                         {"score", lesson.score},
                         {"max-score", lesson.max_score},
                         {"output", feedback_text(lesson)}});
    }
    const std::string commit = variable_or("COMMIT_URL", "unknown");
    return dumped({{"schema", "classroom50/result/v1"},
                   {"classroom", variable_or("CLASSROOM", "")},
                   {"assignment", variable_or("ASSIGNMENT", "")},
                   {"assignment_type", variable_or("ASSIGNMENT_TYPE", "individual")},
                   {"owner", variable_or("OWNER", student.id)},
                   {"submission", variable_or("SUBMISSION_TAG", "submit/unknown")},
                   {"commit", commit},
                   {"release", variable_or("RELEASE_URL", commit)},
                   {"review", variable_or("REVIEW_URL", commit)},
                   {"datetime", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
                   {"score", student.score()},
                   {"max-score", student.max_score()},
                   {"tests", tests}});
}

std::string json_string(const std::string& text) { return Json(valid_text(text)).dump(); }

}  // namespace clinic::grading
