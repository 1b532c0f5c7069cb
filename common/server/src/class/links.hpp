// The store has only the hashes of secrets. The students' links themselves are in links.csv, for the teacher.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "class/store.hpp"
#include "clinic/grading/roster.hpp"

namespace clinic::server {

class Links {
public:
    /// Enrols the roster, and writes the list. A student keeps their link; one who has left keeps only their work.
    Links(Store& store, const grading::Roster& roster, std::filesystem::path list, std::string url);

    std::optional<std::string> student_with(const std::string& hash);
    bool is_teachers(const std::string& hash);

    /// The text of links.csv.
    std::string list();
    /// Students who have a link that the list has lost.
    std::size_t unlisted();

    /// Gives the new link. Throws a Refusal if there is no such student.
    std::string replace(const std::string& student);
    /// A secret cannot be read back from its hash, so each start makes the teacher another link.
    std::string new_teachers_link(bool revoke_others);

private:
    void write_list(const std::map<std::string, std::string>& secrets) const;
    std::string list_of(const std::map<std::string, std::string>& secrets) const;

    Store& store_;
    const grading::Roster& roster_;
    std::filesystem::path list_;
    std::string url_;
    std::mutex mutex_;
    std::map<std::string, std::string> secrets_;   ///< By student.
    std::map<std::string, std::string> students_;  ///< By hash. Every request asks, so it is not left to the store.
};

}  // namespace clinic::server
