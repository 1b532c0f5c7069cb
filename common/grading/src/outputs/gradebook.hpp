// A Canvas gradebook or a Moodle grading worksheet. Headers may be in any language, so columns are known by their
// shape.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "clinic/grading/grade.hpp"
#include "clinic/grading/roster.hpp"
#include "outputs/csv.hpp"

namespace clinic::grading {

struct ListedStudent {
    int line = 0;
    RosterEntry entry;
};

class Gradebook {
public:
    /// Every member throws std::runtime_error when the file cannot be understood.
    explicit Gradebook(const std::filesystem::path& file);

    /// Whether the file has the marks of either platform, and so is no list that someone typed.
    static bool is_one(const Csv& csv);

    std::set<std::string> ids() const;
    std::vector<ListedStudent> listed() const;
    /// `chosen` is a header or a number from 1, and may be empty.
    std::size_t grade_column(const std::string& chosen, const std::string& title) const;
    /// The file with the grades in it. What could not be filled is added to the results' warnings.
    std::string filled(Results& results, const OutputOptions& output) const;

private:
    std::string id_in(const Row& row) const;
    /// The name, logins and addresses.
    std::vector<std::string> identities_in(const Row& row) const;
    std::vector<std::size_t> columns_named(const std::string& name) const;
    std::optional<std::size_t> moodle_maximum_column() const;
    std::optional<double> maximum(std::size_t column) const;
    std::map<std::vector<std::string>, std::set<const Row*>> rows_by_identity(bool by_id_alone) const;
    /// Moodle names a team's files after its group, whose number is no participant's. Nothing for one student, and
    /// no rows when two groups could be meant.
    std::optional<std::set<const Row*>> team_named(const StudentGrade& sender, std::size_t grades) const;
    std::string number_cell(double value) const;

    std::string name_;
    Csv csv_;
    bool is_moodle_ = false;
    std::size_t id_column_ = 0;
    std::vector<Row> students_;
};

}  // namespace clinic::grading
