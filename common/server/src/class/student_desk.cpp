#include "class/student_desk.hpp"

namespace clinic::server {
namespace {

constexpr std::size_t kLongestHelpNote = 1200;

Document document_of(const std::string& text) { return {text, hash_of(text)}; }

}  // namespace

StudentDesk::StudentDesk(const Classroom& room, const std::string& student)
    : room_(room), store_(room.store), student_(student), files_(room.store, room.coursework, student) {}

const std::vector<workbook::Lesson>& StudentDesk::course(const std::string& language) {
    return room_.coursework.outline(language);
}

workbook::Lesson StudentDesk::lesson(const std::string& id, const std::string& language) {
    return room_.coursework.lesson(student_, id, language);
}

bool StudentDesk::asks_for_diagnosis(const workbook::Lesson& /*lesson*/) {
    return room_.coursework.assignment().diagnosis;
}

Json StudentDesk::situation() {
    const Json row = store_.row("SELECT name, handed_in_at, help_at FROM students WHERE id = ?", {student_});
    const std::optional<Seconds> due = files_.due();
    return {{"id", hash_of(store_.setting("id").get<std::string>() + student_)},
            {"language", room_.language},
            {"class",
             {{"title", room_.coursework.assignment().title},
              {"name", row.at("name")},
              {"now", now()},
              {"due", due ? Json(*due) : Json()},
              {"can_hand_in", files_.can_hand_in()},
              {"handed_in_at", row.at("handed_in_at")},
              {"has_changed_since", files_.has_changed_since_hand_in()},
              {"has_asked_for_help", !row.at("help_at").is_null()}}}};
}

workbook::Progress StudentDesk::progress() {
    workbook::Progress progress{store_.row("SELECT current FROM students WHERE id = ?", {student_}).at("current")};
    for (const Json& row : store_.rows("SELECT lesson, done, hints FROM standings WHERE student = ?", {student_}))
        progress.lessons[row.at("lesson")] = {row.at("done") != 0, row.at("hints")};
    return progress;
}

void StudentDesk::open(const std::string& id) {
    store_.atomically([&] {
        store_.run("INSERT OR IGNORE INTO standings (student, lesson) VALUES (?, ?)", {student_, id});
        store_.run("UPDATE students SET current = ?, progress_at = coalesce(progress_at, ?) WHERE id = ?",
                   {id, now(), student_});
    });
}

std::size_t StudentDesk::reveal_hint(const std::string& id) {
    return store_.row(
        "INSERT INTO standings (student, lesson, hints) VALUES (?1, ?2, min(1, ?3)) "
        "ON CONFLICT DO UPDATE SET hints = min(hints + 1, ?3) RETURNING hints",
        {student_, id, lesson(id, "en").hints.size()})["hints"];
}

Document StudentDesk::read(const DocumentName& name) { return document_of(files_.text(name)); }

std::optional<Document> StudentDesk::save(const DocumentName& name, const std::string& text, const std::string& base) {
    std::optional<Document> saved;
    store_.atomically([&] {
        const Document before = read(name);
        if (before.revision != base) return;
        if (before.text != text) files_.write(name, text);
        saved = document_of(text);
    });
    return saved;
}

Document StudentDesk::reset(const std::string& id) {
    const std::string original = room_.coursework.original(student_, id);
    store_.atomically([&] {
        const std::string before = files_.text({id});
        if (before == original) return;
        files_.keep_version({id}, before, now(), "reset");
        files_.write({id}, original);
        store_.run("UPDATE standings SET done = 0 WHERE student = ? AND lesson = ?", {student_, id});
    });
    return document_of(original);
}

Order StudentDesk::order(Job job) {
    if (job.action != "check") return {std::move(job)};
    // A whole class opens the same untouched file at once.
    Job anyones = job;
    if (!room_.coursework.is_personal(job.lesson)) anyones.student.clear();
    const bool is_untouched = job.source == room_.coursework.original(student_, job.lesson);
    const std::string key = hash_of(dump(is_untouched ? anyones : job));
    const Json saved_at = store_.row("SELECT saved_at FROM files WHERE student = ? AND lesson = ? AND part = 'program'",
                                     {student_, job.lesson})["saved_at"];
    const auto on_result = [&room = room_, job,
                            at = saved_at.is_null() ? 0 : saved_at.get<Seconds>()](const Digest& digest) {
        if (digest.judged) StudentDesk(room, job.student).record(job.lesson, job.source, at, digest);
    };
    return {std::move(job), key, on_result};
}

void StudentDesk::record(const std::string& id, const std::string& text, Seconds saved_at, const Digest& digest) {
    const bool is_edited = text != room_.coursework.original(student_, id);
    store_.atomically([&] {
        store_.run("INSERT OR IGNORE INTO standings (student, lesson) VALUES (?, ?)", {student_, id});
        const Json before =
            store_.row("SELECT best, checked_hash FROM standings WHERE student = ? AND lesson = ?", {student_, id});
        // Opening a lesson checks it, and that is no attempt.
        const bool is_attempt = is_edited && before.at("checked_hash") != hash_of(text);
        const int level = digest.tests_passed + (digest.passed ? 1 : 0);
        store_.run(
            "UPDATE standings SET done = ?, attempts = attempts + ?, best = max(best, ?), kind = ?, message = ?, "
            "checked_hash = ? WHERE student = ? AND lesson = ?",
            {digest.passed, is_attempt, level, digest.kind, digest.message, hash_of(text), student_, id});
        if (!is_attempt) return;
        files_.keep_version({id}, text, saved_at, "check", digest);
        if (level > before.at("best")) {
            store_.run("UPDATE students SET progress_at = ?, failures = 0 WHERE id = ?", {now(), student_});
        } else if (!digest.passed) {
            store_.run("UPDATE students SET failures = failures + 1 WHERE id = ?", {student_});
        }
        if (!digest.passed)
            store_.run("INSERT OR REPLACE INTO mistakes VALUES (?, ?, ?, ?)",
                       {id, digest.kind, student_, digest.message});
    });
}

Routes student_routes(const Classroom& room) {
    const auto files_of = [&room](const Call& call) { return StudentFiles(room.store, room.coursework, call.who); };
    return {
        {"PUT", "help",
         [&room](const Call& call) {
             const std::string note = call.body().at("note");
             if (note.size() > kLongestHelpNote) throw Refusal(kTooLarge, "Keep the note to a few sentences.");
             room.store.run("UPDATE students SET help_at = coalesce(help_at, ?), help_note = ? WHERE id = ?",
                            {now(), note, call.who});
             return reply(nullptr);
         }},
        {"DELETE", "help",
         [&room](const Call& call) {
             room.store.run("UPDATE students SET help_at = NULL, help_note = '' WHERE id = ?", {call.who});
             return reply(nullptr);
         }},
        {"POST", "hand-in",
         [files_of](const Call& call) {
             StudentFiles files = files_of(call);
             const bool is_late = files.due().value_or(now()) < now();
             // The due time may have passed while the question stood on the screen.
             if (is_late && files.can_hand_in() && !call.body().value("accepts_lateness", false))
                 throw Refusal(kConflict, "The due time has just passed. Hand in again if you accept being late.");
             files.hand_in();
             return reply(nullptr);
         }},
        {"GET", "files",
         [files_of](const Call& call) {
             return Response{grading::submission_zip(files_of(call).current()), kOk, "application/zip"};
         }},
    };
}

}  // namespace clinic::server
