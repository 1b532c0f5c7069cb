// results.json and the stored verdicts.
#include "json.hpp"

#include "clinic/report/json.hpp"
#include "judging/judge.hpp"
#include "text.hpp"

namespace clinic::grading {

namespace {

constexpr int kSchema = 1;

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
    for (const CaseResult& result : lesson.cases)
        json["cases"].push_back({{"name", result.name}, {"passed", result.passed}, {"hidden", result.hidden}});
    put_unless_empty(json, "fingerprint", lesson.fingerprint);
    json["same_as"] = lesson.same_as;
    put_unless_empty(json, "variant", lesson.variant);
    put_unless_empty(json, "fits_variant_of", lesson.fits_variant_of);
    if (lesson.fits_public_lesson) json["fits_public_lesson"] = true;
    if (const DiagnosisMark& mark = lesson.diagnosis_mark; mark.max_score > 0) {
        json["diagnosis_mark"] = {{"score", mark.score ? Json(*mark.score) : Json()},
                                  {"max_score", mark.max_score},
                                  {"comment", mark.comment}};
    }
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
                       .verdict = json.value("verdict", ""),
                       .fingerprint = json.value("fingerprint", ""),
                       .same_as = json.value("same_as", Words{}),
                       .variant = json.value("variant", ""),
                       .fits_variant_of = json.value("fits_variant_of", Words{}),
                       .fits_public_lesson = json.value("fits_public_lesson", false)};
    for (const Json& result : json.value("cases", Json::array()))
        lesson.cases.push_back({result.at("name"), result.at("passed"), result.at("hidden")});
    if (json.contains("diagnosis_mark")) {
        const Json& mark = json.at("diagnosis_mark");
        lesson.diagnosis_mark = {.max_score = mark.at("max_score"), .comment = mark.at("comment")};
        if (!mark.at("score").is_null()) lesson.diagnosis_mark.score = mark.at("score").get<int>();
    }
    if (json.contains("override")) lesson.override_reason = json.value("override", "");
    for (const Status status : {Status::Passed, Status::Failed, Status::NeedsReview}) {
        if (json.value("status", "") == slug(status)) lesson.status = status;
    }
    return lesson;
}

Json encode(const LessonBasis& lesson) {
    return {{"id", lesson.id},
            {"file", lesson.file},
            {"public", lesson.is_public},
            {"tokens_changed", lesson.tokens_changed},
            {"original_fingerprint", lesson.original_fingerprint},
            {"solution_fingerprint", lesson.solution_fingerprint},
            {"original", lesson.original}};
}

LessonBasis decode_basis(const Json& json) {
    return {json.at("id"),
            json.at("file"),
            json.at("original"),
            json.at("original_fingerprint"),
            json.at("solution_fingerprint"),
            json.at("public"),
            json.at("tokens_changed")};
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
                            {"late_percent", student.late_percent},
                            {"late_penalty", student.late_penalty()},
                            {"late_remark", student.late_remark},
                            {"absent", student.absent},
                            {"lessons", lessons},
                            {"unplaced", encode(student.unplaced)}});
    }
    Json bases = Json::array();
    for (const LessonBasis& lesson : results.lessons) bases.push_back(encode(lesson));
    return dumped({{"schema", kSchema},
                   {"title", results.title},
                   {"workbook_version", results.workbook_version},
                   {"backend", results.backend},
                   {"isolation", results.isolation},
                   {"layout", results.layout},
                   {"batch", results.batch},
                   {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
                   {"show_findings", results.show_findings},
                   {"show_hidden", results.show_hidden},
                   {"diagnosis", results.diagnosis},
                   {"warnings", results.warnings},
                   {"unplaced", encode(results.unplaced)},
                   {"lessons", bases},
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
                    .warnings = json.value("warnings", Words{}),
                    .show_hidden = json.value("show_hidden", false)};
    for (const Json& lesson : json.value("lessons", Json::array())) results.lessons.push_back(decode_basis(lesson));
    for (const Json& row : json.at("students")) {
        StudentGrade student{row.at("id"),
                             row.at("name"),
                             row.at("late"),
                             {},
                             decode_unplaced(row.at("unplaced")),
                             row.value("late_percent", 0),
                             row.value("late_remark", ""),
                             row.value("absent", false)};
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
                   {"report", report::to_json(verdict.report)},
                   {"visible", verdict.visible ? report::to_json(*verdict.visible) : ""},
                   {"check_options", verdict.check_options},
                   {"only_nvcc_objects", verdict.only_nvcc_objects}});
}

std::optional<Verdict> verdict_from_json(std::string_view text) try {
    const Json json = Json::parse(text);
    auto report = report::report_from_json(json.value("report", ""));
    const std::string visible_text = json.value("visible", "");
    auto visible = visible_text.empty() ? std::nullopt : report::report_from_json(visible_text);
    if (!report || json.at("schema") != kSchema || (!visible && !visible_text.empty())) return std::nullopt;
    return Verdict{std::move(*report),
                   json.value("concerns", Words{}),
                   json.at("seed"),
                   json.value("sources", FileSet{}),
                   std::move(visible),
                   json.value("check_options", ""),
                   json.value("only_nvcc_objects", false)};
} catch (const Json::exception&) {
    return std::nullopt;
}

}  // namespace clinic::grading
