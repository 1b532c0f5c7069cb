#include "clinic/grading/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "outputs/gradebook.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

constexpr std::size_t kMaxIdBytes = 200;

/// "Student ID", "student_id" and "StudentID" are one heading.
std::optional<std::size_t> column_headed(const Row& header, std::string_view headings) {
    for (const std::string& wanted : support::split(headings, ' ')) {
        for (std::size_t column = 0; column < header.cells.size(); ++column) {
            std::string heading = folded(header[column]);
            std::erase_if(heading, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
            if (heading == wanted) return column;
        }
    }
    return std::nullopt;
}

std::vector<ListedStudent> listed_in(const std::filesystem::path& file) {
    const Csv csv = read_csv(file);
    if (Gradebook::is_one(csv)) return Gradebook(file).listed();
    const auto header = std::ranges::find_if(csv.rows, [](const Row& row) {
        return column_headed(row, "id studentid") && column_headed(row, "name fullname studentname student");
    });
    if (header == csv.rows.end()) {
        throw std::runtime_error(fmt::format(
            "{} is no roster. Give it the first line `id,name`, or use a Canvas or Moodle gradebook.", file.string()));
    }
    const std::size_t id = column_headed(*header, "id studentid").value();
    const std::size_t name = column_headed(*header, "name fullname studentname student").value();
    std::vector<ListedStudent> listed;
    for (auto row = header + 1; row != csv.rows.end(); ++row) {
        if ((*row)[id] == (*header)[id] || (*row)[0].starts_with('#')) continue;
        if (row->cells.size() == 1) {
            throw std::runtime_error(fmt::format(
                "{}:{}: this line has only one cell. Give an id and a name, or remove it.", file.string(), row->line));
        }
        for (std::size_t column = header->cells.size(); column < row->cells.size(); ++column) {
            if ((*row)[column].empty()) continue;
            throw std::runtime_error(
                fmt::format("{}:{}: there are more cells than headings. Put a name that has a comma in quotes.",
                            file.string(), row->line));
        }
        ListedStudent& student = listed.emplace_back(ListedStudent{row->line, {(*row)[id], (*row)[name]}});
        for (const char* headings : {"login username", "email emailaddress"}) {
            if (const auto column = column_headed(*header, headings)) student.entry.aliases.push_back((*row)[*column]);
        }
    }
    return listed;
}

/// Empty when there is none.
std::string fault_of(const RosterEntry& entry) {
    if (!is_utf8(entry.id + entry.name)) return "this is not UTF-8. Save the file as \"CSV UTF-8\".";
    if (entry.id.empty()) return "this student has no id. Give one, or remove the line.";
    if (entry.id.starts_with('.') || entry.id.find_first_of("/\\\n\t") != std::string::npos ||
        entry.id != valid_text(entry.id) || entry.id.size() > kMaxIdBytes) {
        return "an id names files, so it must be short, have no slash and not start with a dot.";
    }
    return "";
}

}  // namespace

Roster read_roster(const std::filesystem::path& file) {
    Roster roster;
    std::map<std::string, ListedStudent> seen;
    for (ListedStudent& student : listed_in(file)) {
        RosterEntry& entry = student.entry;
        if (const std::string fault = fault_of(entry); !fault.empty())
            throw std::runtime_error(fmt::format("{}:{}: {}", file.string(), student.line, fault));
        entry.id = composed(entry.id);
        entry.name = entry.name.empty() ? entry.id : composed(entry.name);
        const auto [earlier, is_new] = seen.try_emplace(folded(entry.id), student);
        if (is_new) roster.push_back(entry);
        if (earlier->second.entry.name == entry.name) continue;
        throw std::runtime_error(fmt::format("{}:{}: the id `{}` is also on line {}. Give each student their own.",
                                             file.string(), student.line, entry.id, earlier->second.line));
    }
    if (roster.empty()) throw std::runtime_error(file.string() + " lists no students.");
    return roster;
}

}  // namespace clinic::grading
