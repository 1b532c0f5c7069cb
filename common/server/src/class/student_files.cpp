#include "class/student_files.hpp"

#include "http/http.hpp"

namespace clinic::server {
namespace {

constexpr Seconds kBetweenSnapshots = 120;
constexpr int kVersionsOfAFile = 100;

}  // namespace

std::optional<Seconds> StudentFiles::due() {
    const Json due = store_.row(
        "SELECT value + 60 * extra_minutes AS due FROM settings, students WHERE settings.name = 'due' AND id = ?",
        {student_})["due"];
    return due.is_null() ? std::nullopt : std::optional<Seconds>(due);
}

Json StudentFiles::stored(const DocumentName& name) {
    return store_.row("SELECT text, saved_at, handed_in FROM files WHERE student = ? AND lesson = ? AND part = ?",
                      {student_, name.lesson, name.part});
}

std::string StudentFiles::text(const DocumentName& name) {
    const Json file = stored(name);
    return file.is_null() ? coursework_.original(student_, name.lesson, name.part) : file.at("text").get<std::string>();
}

void StudentFiles::write(const DocumentName& name, const std::string& text) {
    store_.atomically([&] {
        const Seconds time = now();
        if (const Json before = stored(name); !before.is_null()) {
            const Seconds saved_at = before.at("saved_at");
            const std::optional<Seconds> limit = due();
            if (limit && saved_at <= *limit && *limit < time) {
                keep_version(name, before.at("text"), saved_at, "due");
            } else if (saved_at / kBetweenSnapshots != time / kBetweenSnapshots) {
                keep_version(name, before.at("text"), saved_at, "edit");
            }
        }
        store_.run(
            "INSERT INTO files (student, lesson, part, saved_at, text) VALUES (?1, ?2, ?3, ?4, ?5) "
            "ON CONFLICT DO UPDATE SET saved_at = ?4, text = ?5",
            {student_, name.lesson, name.part, time, text});
    });
}

void StudentFiles::keep_version(const DocumentName& name, const std::string& text, Seconds at,
                                const std::string& reason, const Digest& digest) {
    store_.atomically([&] {
        const Json last = store_.row(
            "SELECT text FROM versions WHERE student = ? AND lesson = ? AND part = ? ORDER BY number DESC LIMIT 1",
            {student_, name.lesson, name.part});
        if (reason == "edit" && !last.is_null() && last.at("text") == text) return;
        store_.run("INSERT INTO versions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                   {student_, name.lesson, name.part, at, reason, digest.kind, digest.message, text});
        store_.run(
            "DELETE FROM versions WHERE number IN (SELECT number FROM versions WHERE student = ? AND lesson = ? "
            "AND part = ? AND reason != 'due' ORDER BY number DESC LIMIT -1 OFFSET ?)",
            {student_, name.lesson, name.part, kVersionsOfAFile});
    });
}

bool StudentFiles::can_hand_in() {
    const std::optional<Seconds> limit = due();
    return !limit || now() <= *limit || coursework_.assignment().late_penalty > 0;
}

void StudentFiles::hand_in() {
    store_.atomically([&] {
        if (!can_hand_in()) throw Refusal(kForbidden, "The due time has passed. Ask your teacher for extra time.");
        const Json changed = store_.rows(
            "UPDATE files SET handed_in = text WHERE student = ? AND lesson != ? AND handed_in IS NOT text "
            "RETURNING lesson, part, text",
            {student_, kPlayground});
        for (const Json& file : changed)
            keep_version({file.at("lesson"), file.at("part")}, file.at("text"), now(), "hand-in");
        // Pressing the button again, with nothing new, must not make punctual work late.
        store_.run("UPDATE students SET handed_in_at = ? WHERE id = ? AND (? OR handed_in_at IS NULL)",
                   {now(), student_, !changed.empty()});
    });
}

bool StudentFiles::has_changed_since_hand_in() {
    return !store_
                .row("SELECT 1 FROM files WHERE student = ? AND lesson != ? AND handed_in IS NOT text LIMIT 1",
                     {student_, kPlayground})
                .is_null();
}

grading::Files StudentFiles::gather(const TextOf& text_of) {
    grading::Files files;
    for (const workbook::Lesson& lesson : coursework_.outline("en")) {
        const std::optional<std::string> program = text_of({lesson.id});
        files[lesson.id + '/' + lesson.file] = program ? *program : coursework_.original(student_, lesson.id);
        if (const auto diagnosis = text_of({lesson.id, "diagnosis"}))
            files[lesson.id + '/' + grading::diagnosis_file(lesson)] = *diagnosis;
    }
    return files;
}

std::optional<std::string> StudentFiles::text_at(const DocumentName& name, std::optional<Seconds> time) {
    Json file = stored(name);
    if (!file.is_null() && time && file.at("saved_at") > *time) {
        // A check's entry is written when its verdict comes, and so may be of an older text than the entry before it.
        file = store_.row(
            "SELECT text FROM versions WHERE student = ? AND lesson = ? AND part = ? AND at <= ? "
            "ORDER BY at DESC, reason = 'due' DESC, number DESC LIMIT 1",
            {student_, name.lesson, name.part, *time});
    }
    return file.is_null() ? std::nullopt : std::optional<std::string>(file.at("text"));
}

grading::Files StudentFiles::current() {
    return gather([this](const DocumentName& name) { return text_at(name, std::nullopt); });
}

std::optional<Work> StudentFiles::for_marking() {
    const std::optional<Seconds> limit = due();
    const Json handed_in_at = store_.row("SELECT handed_in_at FROM students WHERE id = ?", {student_})["handed_in_at"];
    bool has_work = !handed_in_at.is_null();
    if (!has_work && !has_changed_since_hand_in()) return std::nullopt;
    grading::Files files = gather([&](const DocumentName& name) -> std::optional<std::string> {
        // A lesson that was begun only after handing in still counts, as it would for one who never handed in.
        const Json handed_in = stored(name)["handed_in"];
        const bool was_begun =
            !handed_in.is_null() && handed_in != coursework_.original(student_, name.lesson, name.part);
        auto text = was_begun ? std::optional<std::string>(handed_in) : text_at(name, limit);
        has_work |= text.has_value();
        return text;
    });
    if (!has_work) return std::nullopt;
    // Handing in late what was all there in time costs nothing.
    const bool is_late = limit && !handed_in_at.is_null() && handed_in_at > *limit &&
                         files != gather([&](const DocumentName& name) { return text_at(name, limit); });
    return Work{std::move(files), is_late};
}

}  // namespace clinic::server
