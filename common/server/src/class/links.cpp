#include "class/links.hpp"

#include <fmt/core.h>

#include "clinic/grading/classwork.hpp"
#include "clinic/support/files.hpp"
#include "http/http.hpp"
#include "http/secrets.hpp"
#include "learner/desk.hpp"

namespace clinic::server {
namespace {

constexpr std::string_view kStudentsDoor = "/learn/";

/// By hash. The teacher may have sorted the list or saved it from a spreadsheet, so only the links are looked at.
std::map<std::string, std::string> secrets_in(const std::filesystem::path& list) {
    const std::string text = text_for_editor(support::read_file(list).value_or(""));
    std::map<std::string, std::string> secrets;
    for (std::size_t at = text.find(kStudentsDoor); at != std::string::npos; at = text.find(kStudentsDoor, at + 1)) {
        const std::string secret = text.substr(at + kStudentsDoor.size(), kSecretLength);
        secrets[hash_of(secret)] = secret;
    }
    return secrets;
}

}  // namespace

Links::Links(Store& store, const grading::Roster& roster, std::filesystem::path list, std::string url)
    : store_(store), roster_(roster), list_(std::move(list)), url_(std::move(url)) {
    std::map<std::string, std::string> listed = secrets_in(list_);
    store_.atomically([&] {
        store_.run("UPDATE students SET position = NULL");
        for (const grading::RosterEntry& student : roster_) {
            const std::string secret = new_secret();
            listed[hash_of(secret)] = secret;
            const std::string hash = store_.row(
                "INSERT INTO students (id, name, position, link_hash) VALUES (?1, ?2, ?3, ?4) "
                "ON CONFLICT (id) DO UPDATE SET name = ?2, position = ?3 RETURNING link_hash",
                {student.id, student.name, students_.size(), hash_of(secret)})["link_hash"];
            students_[hash] = student.id;
            if (listed.contains(hash)) secrets_[student.id] = listed[hash];
        }
        // Before the commit, so that no student is given a link that nobody can know.
        write_list(secrets_);
    });
}

std::optional<std::string> Links::student_with(const std::string& hash) {
    const std::lock_guard lock(mutex_);
    const auto found = students_.find(hash);
    return found != students_.end() ? std::optional(found->second) : std::nullopt;
}

bool Links::is_teachers(const std::string& hash) {
    return !store_.row("SELECT 1 FROM teacher_links WHERE hash = ?", {hash}).is_null();
}

std::string Links::list() {
    const std::lock_guard lock(mutex_);
    return list_of(secrets_);
}

std::size_t Links::unlisted() {
    const std::lock_guard lock(mutex_);
    return roster_.size() - secrets_.size();
}

std::string Links::replace(const std::string& student) {
    const std::lock_guard lock(mutex_);
    std::map<std::string, std::string> secrets = secrets_;
    const std::string secret = secrets[student] = new_secret();
    store_.atomically([&] {
        const Json changed =
            store_.row("UPDATE students SET link_hash = ? WHERE id = ? AND position IS NOT NULL RETURNING id",
                       {hash_of(secret), student});
        if (changed.is_null()) throw Refusal(kNotFound, "There is no such student.");
        write_list(secrets);
    });
    secrets_ = std::move(secrets);
    std::erase_if(students_, [&student](const auto& entry) { return entry.second == student; });
    students_[hash_of(secret)] = student;
    return fmt::format("{}{}{}", url_, kStudentsDoor, secret);
}

std::string Links::new_teachers_link(bool revoke_others) {
    const std::string secret = new_secret();
    store_.atomically([&] {
        if (revoke_others) store_.run("DELETE FROM teacher_links");
        store_.run("INSERT INTO teacher_links VALUES (?)", {hash_of(secret)});
    });
    return url_ + "/teach/" + secret;
}

std::string Links::list_of(const std::map<std::string, std::string>& secrets) const {
    std::string text = "id,name,link\n";
    for (const grading::RosterEntry& student : roster_) {
        const auto secret = secrets.find(student.id);
        text += grading::csv_line(
            {student.id, student.name,
             secret != secrets.end() ? fmt::format("{}{}{}", url_, kStudentsDoor, secret->second) : ""});
    }
    return text;
}

void Links::write_list(const std::map<std::string, std::string>& secrets) const {
    support::write_file(list_, list_of(secrets));
}

}  // namespace clinic::server
