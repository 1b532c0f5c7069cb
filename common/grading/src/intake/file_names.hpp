// What a file's name and its #include lines say about it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "intake/archives.hpp"

namespace clinic::grading {

inline constexpr const char* kSubmissionRecord = "clinic-submission.toml";
/// In a handout that was made for one student, it holds the id.
inline constexpr const char* kStudentRecord = ".clinic/student";

/// The name that a file had before a browser, an editor or Canvas changed it: "Sum-1 (2).CU.txt" gives "sum.cu".
std::string plain_name(const std::string& path);
bool is_header(const std::string& path);
/// A program of some kind, as opposed to a header, a text or data.
bool is_source(const std::string& path);
/// Whether it says which workbook, or whose handout, the work was done in.
bool is_record(const std::string& path);
/// Whether a file of that name could be an answer, a header of one, a diagnosis or a record.
bool is_worth_reading(const std::string& path);

/// Takes a path from the answer's folder.
using IncludeReader = std::function<std::optional<std::string>(const std::string&)>;
/// An answer, and the files in or below its folder that it includes.
FileSet with_included_files(const std::string& name, const std::string& content, const IncludeReader& read);
/// The same for a file on disk. Empty if it is not there.
FileSet with_included_files(const std::filesystem::path& file);

}  // namespace clinic::grading
