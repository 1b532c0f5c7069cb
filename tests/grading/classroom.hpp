#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "clinic/grading/grade.hpp"
#include "clinic/harness/harness.hpp"
#include "intake/archives.hpp"
#include "text.hpp"

namespace clinic::grading {

namespace fs = std::filesystem;

inline std::string text_of(const fs::path& file) { return support::read_file(file).value_or("(missing)"); }

inline const workbook::Lesson& stock_lesson(std::string_view id) {
    static const workbook::Catalog catalog;
    return catalog.find(std::string(id));
}

inline std::string fix_of(const std::string& id) { return text_of(stock_lesson(id).solution()); }
inline std::string bug_of(const std::string& id) { return text_of(stock_lesson(id).original()); }

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(contains(text, from));
    return text.replace(text.find(from), from.size(), to);
}

inline std::string in_utf16(const std::string& ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

inline std::string complaint_of(const std::function<void()>& action) try {
    action();
    return "(nothing was thrown)";
} catch (const std::runtime_error& error) {
    return error.what();
}

inline const StudentGrade& student_in(const Results& results, const std::string& id) {
    const auto found = std::find_if(results.students.begin(), results.students.end(),
                                    [&id](const StudentGrade& student) { return student.id == id; });
    INFO(id);
    REQUIRE(found != results.students.end());
    return *found;
}

/// Such as "passed 10, missing 0".
inline std::string outcomes_of(const Results& results, const std::string& id) {
    std::string text;
    for (const LessonGrade& lesson : student_in(results, id).lessons)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", slug(lesson.status), lesson.score);
    return text;
}

/// A scratch folder in which `clinic` is run.
struct Classroom {
    support::TemporaryFolder folder;

    fs::path operator/(const fs::path& relative) const { return folder.path() / relative; }

    void write(const FileSet& files) const {
        for (const auto& [name, content] : files) support::write_file(*this / name, content);
    }

    support::ProcessResult attempt(const Words& arguments, const fs::path& inside = "") const {
        return harness::run_clinic(arguments, *this / inside);
    }

    /// Gives all that it printed.
    std::string run(const Words& arguments, const fs::path& inside = "") const {
        const support::ProcessResult result = attempt(arguments, inside);
        INFO(result.errors);
        REQUIRE(result.exit_code == 0);
        return result.output + result.errors;
    }

    Results results(const fs::path& in = "out") const {
        return results_from_json(text_of(*this / in / "results.json"));
    }
};

}  // namespace clinic::grading
