// Answers that are the same, and all of them as files for a tool that looks for similar ones.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "clinic/grading/results.hpp"
#include "intake/archives.hpp"

namespace clinic::grading {

/// For the lesson with that number, the students' places in the results.
std::map<std::string, std::vector<std::size_t>> by_fingerprint(const Results& results, std::size_t lesson);

/// Fills in every `same_as`.
void name_copies(Results& results);

/// The folder `similarity`, which holds LESSON/STUDENT/FILE and LESSON.base/FILE, as JPlag and Dolos read them.
class SimilarityFolder {
public:
    /// Empties it. One that an earlier run did not make is left alone, with a warning.
    SimilarityFolder(const std::filesystem::path& results_folder, Results& results);

    void add(const StudentGrade& student, const LessonGrade& lesson, const FileSet& sources) const;

private:
    std::filesystem::path folder_;  ///< Empty when it is not ours.
};

}  // namespace clinic::grading
