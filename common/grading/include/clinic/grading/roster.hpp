/// @file
/// Who is in the class.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clinic::grading {

/// One student.
struct RosterEntry {
    std::string id;    ///< Unique, valid UTF-8, and safe as a file's name.
    std::string name;  ///< Valid UTF-8. It is the id when the roster gives none.
    /// Whatever else the file knows the student by, such as a login or an e-mail address.
    std::vector<std::string> aliases;
};

/// In the file's order.
using Roster = std::vector<RosterEntry>;

/// Reads a CSV with the columns `id` and `name`, a Canvas gradebook or a Moodle grading worksheet. It is never empty.
/// Throws std::runtime_error, with the line of a fault and what to do about it.
Roster read_roster(const std::filesystem::path& file);

}  // namespace clinic::grading
