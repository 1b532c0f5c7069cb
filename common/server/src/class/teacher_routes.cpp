#include "class/teacher_routes.hpp"

namespace clinic::server {
namespace {

constexpr std::size_t kMaxGradebookBytes = std::size_t{16} << 20;
constexpr std::int64_t kMostExtraMinutes = 366 * 24 * 60;
constexpr Seconds kLatestDue = 32'503'680'000;  // The year 3000

std::string enrolled(Store& store, const std::string& id) {
    if (store.row("SELECT 1 FROM students WHERE id = ? AND position IS NOT NULL", {id}).is_null())
        throw Refusal(kNotFound, "There is no such student.");
    return id;
}

bool is_whole_number_to(const Json& value, std::int64_t most) {
    return value.is_number_unsigned() && value.get<std::uint64_t>() <= static_cast<std::uint64_t>(most);
}

Response get_board(const TeachersTools& tools, const Call& call) {
    Json view = tools.board.view(call.language());
    view["waiting"] = tools.queue.waiting();
    return reply(view);
}

Response get_work(const TeachersTools& tools, const Call& call) {
    Store& store = tools.room.store;
    const std::string student = enrolled(store, call.request.parameter("id"));
    const std::string lesson = call.request.parameter("lesson");
    StudentFiles files(store, tools.room.coursework, student);
    return reply({{"original", tools.room.coursework.original(student, lesson)},
                  {"text", files.text({lesson})},
                  {"diagnosis", files.text({lesson, "diagnosis"})},
                  {"versions", store.rows("SELECT number, at, reason, kind, message FROM versions WHERE student = ? "
                                          "AND lesson = ? AND part = 'program' ORDER BY number DESC",
                                          {student, lesson})}});
}

Response get_version(const TeachersTools& tools, const Call& call) {
    Json version =
        tools.room.store.row("SELECT text FROM versions WHERE number = ?", {call.request.parameter("number")});
    if (version.is_null()) throw Refusal(kNotFound, "That version is no longer kept.");
    return reply(version["text"]);
}

Response put_due(const TeachersTools& tools, const Call& call) {
    const Json due = call.body().at("due");
    if (!due.is_null() && !is_whole_number_to(due, kLatestDue)) throw Refusal(kBadRequest, "That is not a time.");
    tools.room.store.set("due", due);
    return reply(nullptr);
}

Response put_extension(const TeachersTools& tools, const Call& call) {
    const Json body = call.body();
    if (!is_whole_number_to(body.at("minutes"), kMostExtraMinutes))
        throw Refusal(kBadRequest, "Give a whole number of minutes, from 0 up to a year.");
    tools.room.store.run("UPDATE students SET extra_minutes = ? WHERE id = ?",
                         {body.at("minutes"), enrolled(tools.room.store, body.at("id"))});
    return reply(nullptr);
}

Response post_helped(const TeachersTools& tools, const Call& call) {
    tools.room.store.run("UPDATE students SET help_at = NULL, help_note = '', helped_at = ?, failures = 0 WHERE id = ?",
                         {now(), enrolled(tools.room.store, call.body().at("id"))});
    return reply(nullptr);
}

Response start_grading(const TeachersTools& tools, const Call& call) {
    const Request& request = call.request;
    tools.marking.start(request.body, request.parameter("column"), request.parameter("scale") == "true");
    return reply(nullptr);
}

Response csv_file(std::string text) { return {std::move(text), kOk, "text/csv"}; }

}  // namespace

Routes teacher_routes(const TeachersTools& tools) {
    const auto with_tools = [tools](Response (*answer)(const TeachersTools&, const Call&)) {
        return [tools, answer](const Call& call) { return answer(tools, call); };
    };
    return {
        {"GET", "board", with_tools(get_board)},
        {"GET", "work", with_tools(get_work)},
        {"GET", "version", with_tools(get_version)},
        {"PUT", "due", with_tools(put_due)},
        {"PUT", "extension", with_tools(put_extension)},
        {"POST", "helped", with_tools(post_helped)},
        {"GET", "links", [tools](const Call&) { return csv_file(tools.links.list()); }},
        {"POST", "link", [tools](const Call& call) { return reply(tools.links.replace(call.body().at("id"))); }},
        {"POST", "own-link", [tools](const Call&) { return reply(tools.links.new_teachers_link(true)); }},
        {"POST", "grading", with_tools(start_grading), kMaxGradebookBytes},
        {"GET", "grading", [tools](const Call&) { return reply(tools.marking.state()); }},
        {"GET", "grading/table", [tools](const Call&) { return csv_file(tools.marking.table()); }},
        {"GET", "grading/results",
         [tools](const Call&) {
             return Response{tools.marking.zipped_results(), kOk, "application/zip"};
         }},
    };
}

}  // namespace clinic::server
