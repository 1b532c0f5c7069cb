#include "class/board.hpp"

#include <algorithm>

namespace clinic::server {
namespace {

/// A page that is in view asks for something every ten seconds.
constexpr Seconds kHereFor = 90;
constexpr Seconds kStuckAfter = 10 * 60;
constexpr int kStuckAfterFailures = 6;

Seconds time_or_zero(const Json& time) { return time.is_null() ? 0 : time.get<Seconds>(); }

}  // namespace

void Board::note_presence(const std::string& student) {
    const std::lock_guard lock(mutex_);
    Presence& presence = presence_[student];
    if (now() - presence.last_seen > kStuckAfter) presence.arrived = now();
    presence.last_seen = now();
}

Board::Presence Board::presence_of(const std::string& student) {
    const std::lock_guard lock(mutex_);
    return presence_[student];
}

Json Board::view(const std::string& language) {
    Store& store = room_.store;
    const Seconds time = now();
    const Json due = store.setting("due");

    std::map<std::string, Json> standings;
    for (Json& row :
         store.rows("SELECT student, lesson, done, attempts, hints, iif(lesson = current, kind, '') AS kind, "
                    "iif(lesson = current, message, '') AS message "
                    "FROM standings JOIN students ON id = student")) {
        row["done"] = row["done"] != 0;
        Json& place = standings[row["student"]][row["lesson"].get<std::string>()];
        row.erase("student");
        row.erase("lesson");
        place = std::move(row);
    }

    Json students = store.rows(
        "SELECT id, name, current, progress_at, failures, helped_at, help_at, help_note, handed_in_at, extra_minutes "
        "FROM students WHERE position IS NOT NULL ORDER BY position");
    for (Json& student : students) {
        Json& lessons = student["lessons"] = std::move(standings[student["id"]]);
        if (lessons.is_null()) lessons = Json::object();
        const auto current = lessons.find(student["current"].get<std::string>());
        const Presence presence = presence_of(student["id"]);
        // Time away from the page is not time spent stuck.
        const Seconds since =
            std::max({time_or_zero(student["progress_at"]), time_or_zero(student["helped_at"]), presence.arrived});
        student["is_here"] = time - presence.last_seen <= kHereFor;
        student["is_stuck"] = time - presence.last_seen <= kStuckAfter && current != lessons.end() &&
                              current->at("done") == false &&
                              (presence.last_seen - since >= kStuckAfter || student["failures"] >= kStuckAfterFailures);
        student["is_late"] = !due.is_null() && time_or_zero(student["handed_in_at"]) >
                                                   due.get<Seconds>() + 60 * student["extra_minutes"].get<Seconds>();
    }

    Json lessons = Json::array();
    for (const workbook::Lesson& lesson : room_.coursework.outline(language))
        lessons.push_back({{"id", lesson.id}, {"title", lesson.title}});
    return {{"title", room_.coursework.assignment().title},
            {"now", time},
            {"due", due},
            {"lessons", std::move(lessons)},
            {"students", std::move(students)},
            {"mistakes", store.rows("SELECT lesson, m.kind, min(m.message) AS message, count(*) AS students, "
                                    "sum(s.kind = m.kind) AS still FROM mistakes m JOIN standings s "
                                    "USING (student, lesson) GROUP BY 1, 2 ORDER BY students DESC, 1, 2 LIMIT 8")}};
}

}  // namespace clinic::server
