#pragma once

#include "classroom.hpp"
#include "clinic/workbook/authoring.hpp"

namespace clinic::grading {

/// The example problem in a private pack. Its cases weigh 2 and 1, and the hidden one 1.
struct ProblemClass : Classroom {
    workbook::Lesson lesson =
        workbook::scaffold(*this / "pack", "basics", "slopes", nullptr, workbook::LessonKind::Problem);
    std::string right = text_of(lesson.solution());
    std::string one_block = replaced(right, "(n + 127) / 128, 128", "1, 1024");
    std::string no_guard = replaced(right, "if (i < n) ", "");

    void set(const std::string& settings) const {
        write({{"a.toml",
                "format = 1\npacks = ['pack']\nlessons = ['slopes']\npoints = 20\nseed = 'sesame'\n" + settings}});
    }

    std::string grade(const Words& more = {}) const {
        Words words{"grade", "in", "--assignment", "a.toml", "--out", "out"};
        support::append(words, more);
        return run(words);
    }

    std::string page_of(const std::string& id) const { return text_of(*this / "out/feedback" / (id + ".html")); }
    LessonGrade grade_of(const std::string& id) const { return student_in(results(), id).lessons.at(0); }
};

}  // namespace clinic::grading
