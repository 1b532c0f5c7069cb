#include "learner/learner_routes.hpp"

#include <fmt/core.h>

#include "clinic/site/markdown.hpp"
#include "clinic/support/files.hpp"
#include "clinic/workbook/check.hpp"
#include "learner/pages.hpp"

namespace clinic::server {
namespace {

using workbook::Lesson;

Json json_of(const Document& document) {
    return {{"text", document.text}, {"revision", document.revision}, {"copy", document.copy}};
}

std::filesystem::path primer_of(const Lesson& lesson) { return lesson.folder().parent_path() / "README.md"; }

Json hints_of(const Lesson& lesson, std::size_t seen) {
    Json hints = Json::array();
    for (std::size_t index = 0; index < std::min(seen, lesson.hints.size()); ++index)
        hints.push_back(site::markdown_to_html(lesson.hints[index]));
    return hints;
}

bool offers_solution(const Desk& desk, const Lesson& lesson) {
    return !desk.is_confined() && std::filesystem::exists(lesson.solution());
}

Response get_course(Desk& desk, const Call& call) {
    const workbook::Progress progress = desk.progress();
    Json chapters = Json::array();
    const Lesson* previous = nullptr;
    for (const Lesson& lesson : desk.course(call.language())) {
        if (previous == nullptr || previous->chapter != lesson.chapter) {
            const std::string title = title_of_page(primer_of(lesson), call.language());
            chapters.push_back({{"title", title.empty() ? lesson.chapter : title}, {"lessons", Json::array()}});
        }
        previous = &lesson;
        chapters.back()["lessons"].push_back({{"id", lesson.id},
                                              {"title", lesson.title},
                                              {"is_problem", lesson.is_problem()},
                                              {"done", progress.of(lesson).done}});
    }
    return reply({{"chapters", chapters}, {"current", progress.current}, {"situation", desk.situation()}});
}

Response open_lesson(Desk& desk, const Call& call) {
    const std::string language = call.language();
    const Lesson lesson = desk.lesson(call.name, language);
    desk.open(lesson.id);
    return reply({{"id", lesson.id},
                  {"title", lesson.title},
                  {"file", lesson.file},
                  {"text", render_page(lesson.folder() / "README.md", language, desk.is_confined())},
                  {"primer", render_page(primer_of(lesson), language, desk.is_confined())},
                  {"hints", hints_of(lesson, desk.progress().of(lesson).hints_seen)},
                  {"hint_count", lesson.hints.size()},
                  {"has_solution", offers_solution(desk, lesson)},
                  {"has_diagnosis", desk.asks_for_diagnosis(lesson)}});
}

Response reveal_hint(Desk& desk, const Call& call) {
    const Lesson lesson = desk.lesson(call.name, call.language());
    return reply(hints_of(lesson, desk.reveal_hint(lesson.id)));
}

Response get_solution(Desk& desk, const Call& call) {
    const Lesson lesson = desk.lesson(call.name, call.language());
    if (!offers_solution(desk, lesson)) throw Refusal(kNotFound, "This lesson came without its solution.");
    return reply({{"original", text_for_editor(support::read_file(lesson.original()).value_or(""))},
                  {"solution", text_for_editor(support::read_file(lesson.solution()).value_or(""))},
                  {"text", render_page(lesson.solution_folder() / "README.md", call.language(), false)}});
}

DocumentName document_named(Desk& desk, const Call& call) {
    if (call.request.parameter("part") != "diagnosis") return {call.name};
    if (!desk.asks_for_diagnosis(desk.lesson(call.name, "en")))
        throw Refusal(kNotFound, "This lesson asks for no diagnosis.");
    return {call.name, "diagnosis"};
}

Response get_document(Desk& desk, const Call& call) {
    const Document document = desk.read(document_named(desk, call));
    // The page asks often, to notice another editor's changes.
    return reply(document.revision == call.request.parameter("known") ? Json() : json_of(document));
}

Response put_document(Desk& desk, const Call& call) {
    const Json body = call.body();
    const std::string text = body.at("text");
    if (text.size() > kMaxDocumentBytes) {
        throw Refusal(kTooLarge, fmt::format("This file is too large: the limit is {} KiB. It was not saved.",
                                             kMaxDocumentBytes >> 10));
    }
    const DocumentName name = document_named(desk, call);
    if (const auto saved = desk.save(name, text, body.at("base"))) return reply(json_of(*saved));
    // The same save may come twice, when its first answer was lost.
    const Document stored = desk.read(name);
    return {dump(json_of(stored)), stored.text == text ? kOk : kConflict};
}

Response start_job(Desk& desk, const Call& call, Queue& queue) {
    const Json body = call.body();
    Job job{.action = body.at("action"),
            .student = call.who,
            .lesson = call.name,
            .remedies = true,
            .launch = body.value("launch", std::uint64_t{0}),
            .block = body.value("block", std::uint64_t{0})};
    if (job.action != "run" && job.action != "trace" && (job.action != "check" || job.lesson == kPlayground))
        throw Refusal(kBadRequest, "The action must be run, trace or, for a lesson, check.");
    if (job.lesson != kPlayground) {
        const Lesson lesson = desk.lesson(job.lesson, "en");
        job.remedies = workbook::has_earned_remedies(lesson, desk.progress().of(lesson).hints_seen);
    }
    const Document document = desk.read({job.lesson});
    job.source = document.text;
    return reply({{"ticket", queue.submit(desk.order(std::move(job)))}, {"revision", document.revision}});
}

}  // namespace

Routes learner_routes(const DeskOf& desk_of, Queue& queue) {
    const auto at_desk = [&desk_of](std::function<Response(Desk&, const Call&)> answer) {
        return [desk_of, answer = std::move(answer)](const Call& call) { return answer(*desk_of(call.who), call); };
    };
    return {
        {"GET", "course", at_desk(get_course)},
        {"GET", "situation", at_desk([](Desk& desk, const Call&) { return reply(desk.situation()); })},
        {"POST", "lessons/*/open", at_desk(open_lesson)},
        {"POST", "lessons/*/hint", at_desk(reveal_hint)},
        {"GET", "lessons/*/solution", at_desk(get_solution)},
        {"GET", "lessons/*/file", at_desk(get_document)},
        {"PUT", "lessons/*/file", at_desk(put_document)},
        {"POST", "lessons/*/reset",
         at_desk([](Desk& desk, const Call& call) { return reply(json_of(desk.reset(call.name))); })},
        {"POST", "lessons/*/jobs",
         at_desk([&queue](Desk& desk, const Call& call) { return start_job(desk, call, queue); })},
        {"GET", "jobs/*", [&queue](const Call& call) { return Response{queue.state(call.who, call.name)}; }},
        {"DELETE", "jobs/*",
         [&queue](const Call& call) {
             queue.stop(call.who, call.name);
             return reply(nullptr);
         }},
        {"GET", "manual/*", at_desk([](Desk& desk, const Call& call) {
             return reply(render_manual_page(call.name, call.language(), desk.is_confined()));
         })},
    };
}

}  // namespace clinic::server
