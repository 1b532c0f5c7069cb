// Each platform's autograder: its scripts from data/, the assignment, and Kernel Clinic's sources to build from.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "clinic/grading/handout.hpp"
#include "clinic/support/files.hpp"
#include "outputs/csv.hpp"
#include "pack.hpp"
#include "templates.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

void add_program(FileSet& files, const fs::path& sources, const std::string& prefix) {
    if (!fs::is_regular_file(sources / "common/grading/CMakeLists.txt")) {
        throw std::runtime_error(
            "an autograder carries Kernel Clinic's sources. Run this from a checkout, or name one with --sources.");
    }
    FileSet program;
    for (const char* name : {"CMakeLists.txt", "LICENSE", "README.md"})
        program[name] = support::read_file(sources / name).value_or("");
    add_folder(program, sources / "cmake", "cmake/");
    add_folder(program, sources / "common", "common/");
    std::erase_if(program, [](const auto& file) { return contains(file.first, "/template/pack/"); });
    for (const std::string& folder : support::split(CLINIC_CARRIED_HEADERS, ':')) {
        if (fs::is_directory(folder)) add_folder(program, folder, "carried/include" / fs::path(folder).filename() / "");
    }
    program["docs/README.md"] = "The manual and the stock lessons are no part of an autograder.\n";
    program["install.sh"] = data_file("install.sh");
    for (auto& [name, content] : program) files[prefix + name] = std::move(content);
}

void add_templates(FileSet& files, const std::string& platform, const std::string& prefix, const Words& names) {
    for (const std::string& name : names) files[prefix + name] = data_file(platform + '/' + name);
}

void add_gradescope(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "gradescope", "", {"setup.sh", "run_autograder"});
    add_program(files, sources, "kernel-clinic/");
    add_assignment(files, assignment, "kernel-clinic/assignment/", Readers::Staff);
}

void add_prairielearn(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "prairielearn", "image/", {"Dockerfile", "entry.sh"});
    add_program(files, sources, "image/kernel-clinic/");
    // The image is public, and has the lessons only to build their tests. The secrets stay with the course.
    add_assignment(files, assignment, "image/kernel-clinic/assignment/", Readers::Anyone);
    add_assignment(files, assignment, "question/tests/", Readers::Staff);

    std::string names;
    Json downloads = Json::array();
    for (const Task& task : assignment.tasks) {
        names += (names.empty() ? "" : ",") + task.lesson.file;
        if (is_personal(assignment, task)) continue;
        files["question/clientFilesQuestion/" + task.lesson.file] =
            support::read_file(task.lesson.original()).value_or("");
        downloads.push_back(task.lesson.file);
    }
    const std::string id = digest(assignment.title + names);
    Json info = Json::parse(data_file("prairielearn/info.json"));
    info["uuid"] = fmt::format("{}-{}-{}-{}-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12, 4), id.substr(16, 4),
                               id.substr(20));
    info["title"] = assignment.title;
    files["question/info.json"] = dumped(info);
    files["question/question.html"] = render_template(
        "prairielearn/question.html", {{"files", names}, {"downloads", downloads}, {"variants", assignment.variants}});
}

void add_public_grader(FileSet& files, const Assignment& assignment, const fs::path& sources,
                       const std::string& prefix) {
    add_program(files, sources, prefix);
    add_assignment(files, assignment, prefix + "assignment/", Readers::Anyone);
}

void add_classroom50(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "classroom50", "autograder/", {"autograder.py", "entry.sh"});
    add_templates(files, "classroom50", "", {"runtime.json", "Dockerfile"});
    add_public_grader(files, assignment, sources, "autograder/kernel-clinic/");
    for (auto& [name, content] : handout_files(assignment)) files["template/" + name] = std::move(content);
}

void add_github(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    files = handout_files(assignment);
    files[".github/workflows/grade.yml"] = data_file("github/grade.yml");
    add_templates(files, "github", ".clinic/", {"entry.sh"});
    add_public_grader(files, assignment, sources, ".clinic/kernel-clinic/");
}

void add_slurm(FileSet& files, const Assignment& assignment, const fs::path& /*sources*/) {
    add_templates(files, "slurm", "", {"grade-on-slurm", "job.sh"});
    add_assignment(files, assignment, "", Readers::Staff);
}

struct Platform {
    std::string_view name;
    void (*add)(FileSet&, const Assignment&, const fs::path&);
    const char* private_folder;  ///< Where the assignment lies with its secrets. Null if students can read everything.
    const char* next_step;
};

constexpr std::array<Platform, 5> kPlatforms{{
    {"gradescope", add_gradescope, "kernel-clinic/assignment/", "Upload it, as a zip, under Configure Autograder."},
    {"prairielearn", add_prairielearn, "question/tests/",
     "Build and push image/, put its name in question/info.json, and copy question/ into your course."},
    {"classroom50", add_classroom50, nullptr,
     "Copy autograder/ to CLASSROOM/autograders/ASSIGNMENT/, and make template/ the assignment's template."},
    {"github", add_github, nullptr, "Make it a template repository."},
    {"slurm", add_slurm, "", "On the cluster, run its grade-on-slurm SUBMISSIONS RESULTS SHARDS."},
}};

std::string as_csv(const Roster& roster) {
    std::string text = "id,name,login,email\n";
    for (const RosterEntry& student : roster) {
        // An autograder knows a student by these, and not by the number that a gradebook has.
        const auto email = std::ranges::find_if(student.aliases, [](const auto& it) { return contains(it, "@"); });
        const auto login = std::ranges::find_if(student.aliases, [&](const auto& it) {
            return !it.empty() && it != student.id && it != student.name && !contains(it, " ");
        });
        const auto cell = [&](auto alias) { return alias != student.aliases.end() ? csv_cell(*alias) : ""; };
        text += fmt::format("{},{},{},{}\n", csv_cell(student.id), csv_cell(student.name), cell(login), cell(email));
    }
    return text;
}

std::string remarks_on(const Platform& platform, const Assignment& assignment, const Roster& roster) {
    if (platform.private_folder == nullptr) {
        const bool has_hidden = std::ranges::any_of(
            assignment.tasks, [](const Task& task) { return fs::exists(task.lesson.hidden_test()); });
        return has_hidden ? " Students can read it, so the seed and the hidden cases were left out. For marks, run "
                            "`clinic grade` on their repositories."
                          : " Students can read it, so the seed was left out.";
    }
    if (!assignment.variants) return "";
    std::string text =
        platform.name == "prairielearn" ? " In the course's settings, let questions receive user data." : "";
    if (roster.empty()) text += " With no --roster, the handouts' ids must be those that the platform gives.";
    return text;
}

}  // namespace

std::string export_autograder(const Assignment& assignment, const std::string& platform, const fs::path& sources,
                              const fs::path& destination, const Roster& roster) {
    for (const Platform& known : kPlatforms) {
        if (known.name != lower_case(platform)) continue;
        if (known.private_folder == nullptr && (assignment.variants || !roster.empty())) {
            throw std::runtime_error(fmt::format(
                "students can read all of an export for {}, so it cannot hold a roster, or the seed that variants are "
                "made from. Use gradescope, prairielearn or slurm, or `clinic grade`.",
                known.name));
        }
        FileSet files;
        known.add(files, assignment, sources);
        if (!roster.empty()) files[std::string(known.private_folder) + "roster.csv"] = as_csv(roster);
        write_file_set(destination, files);
        return known.next_step + remarks_on(known, assignment, roster);
    }
    throw std::runtime_error(fmt::format(
        "there is no platform `{}`. Choose gradescope, prairielearn, classroom50, github or slurm.", platform));
}

}  // namespace clinic::grading
