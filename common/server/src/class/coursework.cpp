#include "class/coursework.hpp"

#include "clinic/grading/classwork.hpp"
#include "clinic/support/files.hpp"
#include "http/http.hpp"
#include "learner/desk.hpp"

namespace clinic::server {

namespace fs = std::filesystem;

Coursework::Coursework(grading::Assignment assignment, fs::path scratch)
    : assignment_(std::move(assignment)), scratch_(std::move(scratch)) {
    for (const grading::Task& task : assignment_.tasks) {
        const fs::path pack = scratch_ / "public" / task.lesson.id;
        grading::write_students_copy(assignment_, task, std::nullopt, pack);
        for (const char* language : {"en", "zh-CN"})
            outlines_[language].push_back(workbook::load_lesson(pack, task.lesson.place, language));
    }
}

const grading::Task& Coursework::task_named(const std::string& id) const {
    for (const grading::Task& task : assignment_.tasks) {
        if (task.lesson.id == id) return task;
    }
    throw Refusal(kNotFound, "There is no such lesson.");
}

bool Coursework::is_personal(const std::string& id) const { return grading::is_personal(assignment_, task_named(id)); }

workbook::Lesson Coursework::lesson(const std::string& student, const std::string& id, const std::string& language) {
    const grading::Task& task = task_named(id);
    if (!is_personal(id)) return outline(language).at(&task - assignment_.tasks.data());
    const fs::path pack = scratch_ / hash_of(student) / id;
    if (!fs::exists(pack)) {
        // Another thread or a worker may be writing the same one, and whichever comes second is dropped.
        const support::TemporaryFolder draft(scratch_);
        grading::write_students_copy(assignment_, task, student, draft.path() / "pack");
        fs::create_directories(pack.parent_path());
        std::error_code is_there_already;
        fs::rename(draft.path() / "pack", pack, is_there_already);
    }
    return workbook::load_lesson(pack, task.lesson.place, language);
}

std::string Coursework::original(const std::string& student, const std::string& id, const std::string& part) {
    if (id == kPlayground) return playground_original();
    const workbook::Lesson own = lesson(student, id, "en");
    if (part != "program") return "";
    const auto bytes = support::read_file(own.original());
    if (!bytes) throw std::runtime_error(own.original().string() + " is gone. Start the server again.");
    return text_for_editor(*bytes);
}

}  // namespace clinic::server
