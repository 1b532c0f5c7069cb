#include "outputs/gradebook.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "text.hpp"

namespace clinic::grading {
namespace {

/// Names, ids, logins and addresses come first in both platforms.
constexpr std::size_t kMostIdentityColumns = 6;

std::string trailing_digits(const std::string& text) { return text.substr(text.find_last_not_of("0123456789") + 1); }

/// "Participant 7731"
bool is_participant(const Row& row) { return !trailing_digits(row[0]).empty() && !is_digits(row[0]); }

/// "Clinic 1" for Canvas's "Clinic 1 (5512)". Empty for any other header.
std::string assignment_title(const std::string& header) {
    const std::size_t open = header.rfind('(');
    const bool has_id = open != std::string::npos && header.ends_with(')') &&
                        is_digits(header.substr(open + 1, header.size() - open - 2));
    return has_id ? std::string(trimmed(header.substr(0, open))) : "";
}

}  // namespace

Gradebook::Gradebook(const std::filesystem::path& file) : name_(file.string()), csv_(read_csv(file)) {
    if (csv_.rows.size() < 2) throw std::runtime_error(name_ + " lists no students. Export the gradebook again.");
    const Row& header = csv_.rows.front();
    for (std::size_t column = 3; column < header.cells.size(); ++column) {
        if (header[column] != "ID") continue;
        throw std::runtime_error(name_ + " has its columns in another order than Canvas gave them. Export it again.");
    }
    students_.assign(csv_.rows.begin() + 1, csv_.rows.end());
    const auto has_id = [this](const Row& row) { return is_digits(row[id_column_]); };
    id_column_ = lower_case(header[2]) == "id" ? 2 : 1;
    is_moodle_ =
        lower_case(header[id_column_]) != "id" && is_participant(students_.front()) && !has_id(students_.front());
    if (!is_moodle_ && lower_case(header[id_column_]) != "id" &&
        std::none_of(students_.begin(), students_.end(), has_id))
        id_column_ = 2;
    std::erase_if(students_, [&](const Row& row) { return is_moodle_ ? !is_participant(row) : !has_id(row); });
    if (students_.empty()) {
        throw std::runtime_error(name_ +
                                 " is neither a Canvas gradebook, with ids in its second column, nor a Moodle grading "
                                 "worksheet, with participants in its first.");
    }
}

bool Gradebook::is_one(const Csv& csv) {
    if (csv.rows.size() < 2) return false;
    const Row& header = csv.rows.front();
    const auto is_canvas_heading = [](const Cell& cell) {
        return !assignment_title(cell.text).empty() || cell.text == "SIS Login ID";
    };
    if (std::ranges::any_of(header.cells, is_canvas_heading)) return true;
    if (!is_participant(csv.rows[1]) || is_participant(header)) return false;
    // Moodle repeats the maximum, with two decimals, in every row.
    const auto is_maximum = [](const Cell& cell) {
        return parse_number(cell.text) && (cell.text.ends_with(".00") || cell.text.ends_with(",00"));
    };
    return header[0] == "Identifier" || (contains(csv.rows[1][0], " ") && lower_case(header[1]) != "name") ||
           std::ranges::any_of(csv.rows[1].cells, is_maximum);
}

std::vector<ListedStudent> Gradebook::listed() const {
    std::vector<ListedStudent> students;
    for (const Row& row : students_) {
        const bool has_two_names = !is_moodle_ && id_column_ == 2;
        const std::string name = has_two_names ? row[0] + ", " + row[1] : row[is_moodle_ ? 1 : 0];
        students.push_back({row.line, {id_in(row), name, identities_in(row)}});
    }
    return students;
}

Words Gradebook::identities_in(const Row& row) const {
    Words names;
    const std::size_t identities = is_moodle_ ? 4 : kMostIdentityColumns;
    // Canvas has the section just before the first assignment.
    for (std::size_t column = 0; column < identities && assignment_title(csv_.rows[0][column + 1]).empty(); ++column)
        names.insert(names.end(), {row[column], row[column].substr(0, row[column].find('@'))});
    if (id_column_ == 2) names.push_back(row[0] + ' ' + row[1]);
    return names;
}

std::string Gradebook::id_in(const Row& row) const { return is_moodle_ ? trailing_digits(row[0]) : row[id_column_]; }

std::set<std::string> Gradebook::ids() const {
    std::set<std::string> ids;
    for (const Row& row : students_) ids.insert(id_in(row));
    return ids;
}

std::vector<std::size_t> Gradebook::columns_named(const std::string& name) const {
    const Row& header = csv_.rows.front();
    const std::string wanted = lower_case(name);
    std::vector<std::size_t> columns;
    for (std::size_t column = id_column_ + 1; column < header.cells.size() && !name.empty(); ++column) {
        const std::string text = lower_case(header[column]);
        if (text == wanted || assignment_title(text) == wanted) columns.push_back(column);
    }
    return columns;
}

/// It holds one same number with decimals in every row, and follows the grade.
std::optional<std::size_t> Gradebook::moodle_maximum_column() const {
    for (std::size_t column = csv_.rows.front().cells.size(); column-- > 2;) {
        const std::string first = students_.front()[column];
        const auto same = [&](const Row& row) { return row[column] == first; };
        if (parse_number(first).value_or(0) > 0 && std::all_of(students_.begin(), students_.end(), same)) return column;
    }
    return std::nullopt;
}

std::size_t Gradebook::grade_column(const std::string& chosen, const std::string& title) const {
    const Row& header = csv_.rows.front();
    std::vector<std::size_t> columns = columns_named(!chosen.empty() ? chosen : is_moodle_ ? "Grade" : title);
    if (columns.empty() && is_digits(chosen) && chosen.size() < 5) {
        const std::size_t number = std::stoul(chosen);
        if (number > id_column_ + 1 && number <= header.cells.size()) return number - 1;
    }
    if (columns.empty() && chosen.empty() && is_moodle_) {
        if (const auto column = moodle_maximum_column()) return *column - 1;
    }
    const bool takes_any_assignment = columns.empty() && chosen.empty() && !is_moodle_;
    std::string choices;
    for (std::size_t column = id_column_ + 1; column < header.cells.size(); ++column) {
        choices += fmt::format("\n  {}  {}", column + 1, valid_text(header[column]));
        if (takes_any_assignment && !assignment_title(header[column]).empty()) columns.push_back(column);
    }
    if (columns.size() == 1) return columns.front();
    throw std::runtime_error(fmt::format(
        "which column of {} takes the grades? Give its header or its number with --column.{}", name_, choices));
}

std::optional<double> Gradebook::maximum(std::size_t column) const {
    if (is_moodle_) return parse_number(students_.front()[column + 1]);
    for (const Row& row : csv_.rows) {
        if (row.line >= students_.front().line) break;
        if (const auto points = parse_number(row[column])) return points;
    }
    return std::nullopt;
}

std::map<Words, std::set<const Row*>> Gradebook::rows_by_identity(bool by_id_alone) const {
    std::map<Words, std::set<const Row*>> rows;
    for (const Row& row : students_) {
        Words names = by_id_alone ? Words{} : identities_in(row);
        names.push_back(id_in(row));
        for (const std::string& name : names) rows[name_words(name)].insert(&row);
    }
    return rows;
}

std::optional<std::set<const Row*>> Gradebook::team_named(const StudentGrade& sender, std::size_t grades) const {
    const Words name = name_words(sender.name);
    std::map<std::string, std::set<const Row*>> groups;
    for (const Row& row : students_) {
        if (name.empty() || (id_in(row) == sender.id && name_words(row[1]) == name)) return std::nullopt;
        for (std::size_t column = 2; column < grades; ++column) {
            if (name_words(row[column]) == name) groups[row[column]].insert(&row);
        }
    }
    if (groups.empty()) return std::nullopt;
    // "A&B" and "AB" get folders of one name.
    return groups.size() == 1 ? groups.begin()->second : std::set<const Row*>{};
}

std::string Gradebook::number_cell(double value) const {
    std::string text = fmt::format("{}", std::round(value * 100) / 100);
    if (text.ends_with(".0")) text.resize(text.size() - 2);
    const auto has_decimal_comma = [](const Cell& cell) {
        return parse_number(cell.text) && cell.text.find(',') != std::string::npos &&
               cell.text[cell.text.find_last_of(",.")] == ',';
    };
    const auto any_has = [&](const Row& row) {
        return std::any_of(row.cells.begin(), row.cells.end(), has_decimal_comma);
    };
    const std::size_t point = text.find('.');
    if (point == std::string::npos || std::none_of(csv_.rows.begin(), csv_.rows.end(), any_has)) return text;
    text[point] = ',';
    return csv_.separator == ',' ? '"' + text + '"' : text;
}

std::string Gradebook::filled(Results& results, const OutputOptions& output) const {
    const std::size_t column = grade_column(output.column, results.title);
    const int ours = results.students.empty() ? 0 : results.students.front().max_score();
    const double theirs = maximum(column).value_or(ours);
    if (theirs != ours && !output.scale) {
        results.warnings.push_back(fmt::format(
            "The gradebook's maximum is {:g} and the assignment's is {}. --scale converts the scores.", theirs, ours));
    }
    if (results.layout == (is_moodle_ ? "canvas" : "moodle"))
        throw std::runtime_error(fmt::format("the submissions are from {}, and {} is not.", results.layout, name_));

    auto known = rows_by_identity(results.layout != "folders");
    std::map<const Row*, std::vector<const StudentGrade*>> claims;
    for (const StudentGrade& student : results.students) {
        if (student.absent) continue;
        const auto team = results.layout == "moodle" ? team_named(student, column) : std::nullopt;
        // A roster may give ids that the gradebook lacks, and names that it has.
        const bool goes_by_name = results.layout == "folders" && known[name_words(student.id)].empty();
        const std::set<const Row*>& rows = team ? *team : known[name_words(goes_by_name ? student.name : student.id)];
        if (team ? !rows.empty() : rows.size() == 1) {
            for (const Row* row : rows) claims[row].push_back(&student);
            continue;
        }
        results.warnings.push_back(fmt::format("{} matches {} row of the gradebook. Enter that grade by hand.",
                                               student.id, rows.empty() && !team ? "no" : "more than one"));
    }
    Words absent;
    for (const Row& row : students_) {
        if (!claims.contains(&row)) absent.push_back(valid_text(row[is_moodle_ ? 1 : 0]));
    }
    if (!absent.empty()) {
        results.warnings.push_back(fmt::format(
            "No work was found for these in the gradebook, whose cells were left alone: {}.", fmt::join(absent, "; ")));
    }
    std::string bytes = csv_.bytes;
    int replaced = 0;
    // From the last row up, so that the places of the earlier ones hold.
    for (auto claim = claims.rbegin(); claim != claims.rend(); ++claim) {
        const Row& row = *claim->first;
        const StudentGrade& student = *claim->second.front();
        const bool is_excused = lower_case(row[column]) == "ex";
        if (claim->second.size() > 1 || is_excused) {
            results.warnings.push_back(fmt::format("Line {} of the gradebook was left alone: {} {}.", row.line,
                                                   student.id,
                                                   is_excused ? "is excused" : "is not its only submission"));
        } else if (!student.needs_review()) {
            const std::string cell = number_cell(student.score() * (output.scale && ours > 0 ? theirs / ours : 1));
            if (parse_number(row[column]) &&
                parse_number(row[column]) != parse_number(support::split(cell, '"').front()))
                ++replaced;
            if (column < row.cells.size()) {
                bytes.replace(row.cells[column].begin, row.cells[column].end - row.cells[column].begin, cell);
            } else {
                bytes.insert(row.cells.back().end, std::string(column + 1 - row.cells.size(), csv_.separator) + cell);
            }
        }
    }
    if (replaced > 0) {
        results.warnings.push_back(
            fmt::format("The column `{}` had other grades in {} of the cells that were filled. If it is the wrong one, "
                        "use --column.",
                        valid_text(csv_.rows.front()[column]), replaced));
    }
    return in_own_encoding(csv_, bytes);
}

}  // namespace clinic::grading
