#include "clinic/grading/classwork.hpp"

#include <fmt/core.h>

#include "clinic/support/files.hpp"
#include "intake/submissions.hpp"
#include "judging/forms.hpp"
#include "outputs/gradebook.hpp"
#include "pack.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

std::string zip_bytes(const Files& files) {
    const support::TemporaryFolder folder;
    write_zip(folder.path() / "files.zip", files);
    return support::read_file(folder.path() / "files.zip").value_or("");
}

}  // namespace

void write_students_copy(const Assignment& assignment, const Task& task, const std::optional<std::string>& student,
                         const fs::path& pack) {
    const support::TemporaryFolder folder;
    Assignment one = assignment;
    one.tasks = {task};
    if (student) one.tasks = {variant_for(assignment, task, *student, folder.path()).task};
    FileSet files;
    add_assignment(files, one, "", Readers::Students);
    for (const auto& [name, content] : files) {
        if (name.starts_with("pack/")) support::write_file(pack / fs::path(name).lexically_relative("pack"), content);
    }
}

std::string submission_zip(Files files) {
    files[kSubmissionRecord] = fmt::format("format = 1\nworkbook_version = \"{}\"\n", workbook::version());
    return zip_bytes(files);
}

std::string results_zip(const fs::path& folder) {
    Files files;
    add_folder(files, folder, "results/");
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("results/."); });
    return zip_bytes(files);
}

bool is_gradebook(const fs::path& roster) { return Gradebook::is_one(read_csv(roster)); }

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) line += csv_cell(cell) + ',';
    line.back() = '\n';
    return line;
}

}  // namespace clinic::grading
