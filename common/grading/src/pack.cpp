#include "pack.hpp"

#include <set>
#include <sstream>

#include "clinic/support/files.hpp"
#include "clinic/workbook/toml_file.hpp"
#include "handout_text.hpp"
#include "intake/file_names.hpp"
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

bool is_page_or_picture(const fs::path& file) {
    const std::string extension = file.extension();
    return (file.filename().string().starts_with("README.") && extension == ".md") || is_listed(extension, ".svg .png");
}

/// hidden.cpp and the headers that only it includes.
FileSet hidden_files_of(const workbook::Lesson& lesson) {
    FileSet hidden = with_included_files(lesson.hidden_test());
    for (const fs::path& open : {lesson.visible_test(), lesson.original()}) {
        for (const auto& file : with_included_files(open)) hidden.erase(file.first);
    }
    return hidden;
}

/// Only what a lesson is known to need: an author's folder may also hold notes, or a copy of the fix.
void add_lesson(FileSet& pack, const workbook::Lesson& lesson, const Assignment& assignment, Readers readers) {
    for (const fs::directory_entry& entry : fs::directory_iterator(lesson.folder().parent_path())) {
        if (!entry.is_symlink() && entry.is_regular_file() && is_page_or_picture(entry))
            pack[lesson.place.parent_path() / entry.path().filename()] = support::read_file(entry).value_or("");
    }
    const FileSet hidden = hidden_files_of(lesson);
    for (const fs::directory_entry& entry : fs::directory_iterator(lesson.folder())) {
        const std::string name = entry.path().filename();
        const std::string extension = entry.path().extension();
        if (entry.is_symlink() || !entry.is_regular_file()) continue;
        const bool is_secret = hidden.contains(name) || entry.path() == lesson.variants_file();
        const bool is_open = name == lesson.file || name == "test.cpp" || is_header(name) || is_page_or_picture(name);
        if (name.starts_with("lesson.") && extension == ".toml") {
            pack[lesson.place / name] = public_manifest(entry, assignment, readers == Readers::Students);
        } else if (is_secret ? readers == Readers::Staff : is_open) {
            pack[lesson.place / name] = support::read_file(entry).value_or("");
        }
    }
}

}  // namespace

void add_assignment(FileSet& files, Assignment assignment, const std::string& prefix, Readers readers) {
    if (readers != Readers::Staff) {
        assignment.seed.clear();
        assignment.variants = false;
    }
    files[prefix + "assignment.toml"] = to_toml(assignment, "pack");
    FileSet pack;
    std::set<fs::path> without_hints;
    for (const Task& task : assignment.tasks) {
        add_lesson(pack, task.lesson, assignment, readers);
        if (task.lesson.hints.empty()) without_hints.insert(task.lesson.place);
    }
    for (const auto& [name, content] : pack) {
        const fs::path folder = fs::path(name).parent_path();
        const WhatShips ships{
            .hints = assignment.hints != 0 && !without_hints.contains(folder),
            .has_file = [&](const std::string& link) { return pack.contains((folder / link).lexically_normal()); }};
        files[prefix + "pack/lessons/" + name] = name.ends_with(".md") ? text_for_students(content, ships) : content;
    }
}

}  // namespace clinic::grading
