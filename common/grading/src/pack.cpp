#include "pack.hpp"

#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

std::string public_manifest(const fs::path& file, const Assignment& assignment, bool for_students) {
    toml::table manifest = workbook::TomlFile(file).table();
    manifest.erase("bug");
    toml::array* hints = manifest["hints"].as_array();
    if (hints != nullptr && assignment.hints) hints->truncate(*assignment.hints);
    if (for_students && !assignment.show_findings && file.filename() == "lesson.toml")
        manifest.insert_or_assign("symptoms_only", true);
    std::ostringstream text;
    text << manifest << '\n';
    return text.str();
}

std::string without_solution_links(const fs::path& file) {
    std::istringstream lines(support::read_file(file).value_or(""));
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        if (!contains(line, "solutions/") && !contains(line, "(solution/")) text += line + '\n';
    }
    return text;
}

}  // namespace

void add_assignment(FileSet& files, const Assignment& assignment, const std::string& prefix, bool for_students) {
    files[prefix + "assignment.toml"] = to_toml(assignment, "pack");
    for (const Task& task : assignment.tasks) {
        // Only what a lesson is known to need: an author's folder may also hold notes, or a copy of the fix.
        for (const fs::directory_entry& entry : fs::directory_iterator(task.lesson.folder())) {
            const std::string name = entry.path().filename();
            const std::string extension = entry.path().extension();
            const std::string path = prefix + "pack/lessons/" + (task.lesson.place / name).string();
            if (entry.is_symlink() || !entry.is_regular_file()) continue;
            if (name.starts_with("lesson.") && extension == ".toml") {
                files[path] = public_manifest(entry, assignment, for_students);
            } else if (name.starts_with("README.") && extension == ".md") {
                files[path] = without_solution_links(entry);
            } else if (name == task.lesson.file || name == "test.cpp" || is_listed(extension, ".h .hpp .svg .png")) {
                files[path] = support::read_file(entry).value_or("");
            }
        }
    }
}

std::string from_template(const std::string& name, const FileSet& values) {
    const fs::path file = toolchain::installation().data / "grading" / name;
    const auto pattern = support::read_file(file);
    if (!pattern) throw std::runtime_error(file.string() + " is missing. Build or install Kernel Clinic again.");
    std::string text;
    for (std::string_view rest = *pattern; !rest.empty();) {
        const auto value =
            rest.front() == '@' ? values.find(std::string(support::between(rest, "@", "@"))) : values.end();
        text += value != values.end() ? std::string_view(value->second) : rest.substr(0, 1);
        rest.remove_prefix(value != values.end() ? value->first.size() + 2 : 1);
    }
    return text;
}

}  // namespace clinic::grading
