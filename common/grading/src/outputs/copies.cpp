#include "outputs/copies.hpp"

#include <algorithm>

#include "clinic/support/files.hpp"
#include "outputs/outputs.hpp"

namespace clinic::grading {

namespace fs = std::filesystem;

std::map<std::string, std::vector<std::size_t>> by_fingerprint(const Results& results, std::size_t lesson) {
    std::map<std::string, std::vector<std::size_t>> groups;
    for (std::size_t student = 0; student < results.students.size(); ++student)
        groups[results.students[student].lessons.at(lesson).fingerprint].push_back(student);
    groups.erase("");
    return groups;
}

void name_copies(Results& results) {
    for (std::size_t lesson = 0; !results.students.empty() && lesson < results.students[0].lessons.size(); ++lesson) {
        for (const auto& [fingerprint, members] : by_fingerprint(results, lesson)) {
            std::vector<std::string> ids;
            for (const std::size_t member : members) ids.push_back(results.students[member].id);
            std::ranges::sort(ids);
            for (const std::size_t member : members) {
                StudentGrade& student = results.students[member];
                std::erase(student.lessons[lesson].same_as = ids, student.id);
            }
        }
    }
}

SimilarityFolder::SimilarityFolder(const fs::path& results_folder, Results& results) {
    const fs::path folder = results_folder / "similarity";
    const fs::path mark = folder / ".made-by-clinic";
    if (fs::exists(folder) && !fs::exists(mark)) {
        results.warnings.push_back(folder.string() + " is not from an earlier run, so the answers were not put there.");
        return;
    }
    folder_ = folder;
    support::write_file(mark, "");
    for (const LessonBasis& lesson : results.lessons) {
        const fs::path id = fs::path(lesson.id).filename();
        if (id.empty() || id.string().starts_with('.')) continue;
        fs::remove_all(folder / id);
        support::write_file(folder / (id.string() + ".base") / fs::path(lesson.file).filename(), lesson.original);
    }
}

void SimilarityFolder::add(const StudentGrade& student, const LessonGrade& lesson, const FileSet& sources) const {
    if (folder_.empty()) return;
    for (const auto& [name, content] : sources)
        support::write_file(folder_ / lesson.id / file_name_of(student) / name, content);
}

}  // namespace clinic::grading
