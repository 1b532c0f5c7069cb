// Each platform's autograder: its scripts from data/, the assignment, and Kernel Clinic's sources to build from.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "clinic/grading/handout.hpp"
#include "clinic/support/files.hpp"
#include "outputs/outputs.hpp"
#include "pack.hpp"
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
    program["install.sh"] = from_template("install.sh");
    for (auto& [name, content] : program) files[prefix + name] = std::move(content);
}

void add_templates(FileSet& files, const std::string& platform, const std::string& prefix, const Words& names) {
    for (const std::string& name : names) files[prefix + name] = from_template(platform + '/' + name);
}

void add_gradescope(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "gradescope", "", {"setup.sh", "run_autograder"});
    add_program(files, sources, "kernel-clinic/");
    add_assignment(files, assignment, "kernel-clinic/assignment/");
}

void add_prairielearn(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "prairielearn", "image/", {"Dockerfile", "entry.sh"});
    add_program(files, sources, "image/kernel-clinic/");
    // The image is public, and has the lessons only to build their tests. The seed stays with the course.
    Assignment without_seed = assignment;
    without_seed.seed.clear();
    add_assignment(files, without_seed, "image/kernel-clinic/assignment/");
    add_assignment(files, assignment, "question/tests/");

    std::string names;
    std::string downloads;
    for (const Task& task : assignment.tasks) {
        names += (names.empty() ? "" : ",") + task.lesson.file;
        files["question/clientFilesQuestion/" + task.lesson.file] =
            support::read_file(task.lesson.original()).value_or("");
        downloads += fmt::format(
            "    <li><pl-file-download file-name=\"{}\" directory=\"clientFilesQuestion\">"
            "</pl-file-download></li>\n",
            escaped(task.lesson.file));
    }
    const std::string id = digest(assignment.title + names);
    const std::string uuid = fmt::format("{}-{}-{}-{}-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12, 4),
                                         id.substr(16, 4), id.substr(20));
    files["question/info.json"] =
        from_template("prairielearn/info.json", {{"UUID", uuid}, {"TITLE", json_string(assignment.title)}});
    files["question/question.html"] =
        from_template("prairielearn/question.html", {{"FILES", escaped(names)}, {"DOWNLOADS", downloads}});
}

/// Students can read all of it, so it has no seed.
void add_public_grader(FileSet& files, Assignment assignment, const fs::path& sources, const std::string& prefix) {
    assignment.seed.clear();
    add_program(files, sources, prefix);
    add_assignment(files, assignment, prefix + "assignment/");
}

void add_classroom50(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    add_templates(files, "classroom50", "autograder/", {"autograder.py", "entry.sh"});
    add_templates(files, "classroom50", "", {"runtime.json", "Dockerfile"});
    add_public_grader(files, assignment, sources, "autograder/kernel-clinic/");
    for (auto& [name, content] : handout_files(assignment)) files["template/" + name] = std::move(content);
}

void add_github(FileSet& files, const Assignment& assignment, const fs::path& sources) {
    files = handout_files(assignment);
    files[".github/workflows/grade.yml"] = from_template("github/grade.yml");
    add_templates(files, "github", ".clinic/", {"entry.sh"});
    add_public_grader(files, assignment, sources, ".clinic/kernel-clinic/");
}

void add_slurm(FileSet& files, const Assignment& assignment, const fs::path& /*sources*/) {
    add_templates(files, "slurm", "", {"grade-on-slurm", "job.sh"});
    add_assignment(files, assignment, "");
}

struct Platform {
    std::string_view name;
    void (*add)(FileSet&, const Assignment&, const fs::path&);
    const char* next_step;
};

constexpr std::array<Platform, 5> kPlatforms{{
    {"gradescope", add_gradescope, "Upload it, as a zip, under Configure Autograder."},
    {"prairielearn", add_prairielearn,
     "Build and push image/, put its name in question/info.json, and copy question/ into your course."},
    {"classroom50", add_classroom50,
     "Copy autograder/ to CLASSROOM/autograders/ASSIGNMENT/, and make template/ the assignment's template. Students "
     "can "
     "read both, so the seed was left out."},
    {"github", add_github, "Make it a template repository. Students can read it, so the seed was left out."},
    {"slurm", add_slurm, "On the cluster, run its grade-on-slurm SUBMISSIONS RESULTS SHARDS."},
}};

}  // namespace

std::string export_autograder(const Assignment& assignment, const std::string& platform, const fs::path& sources,
                              const fs::path& destination) {
    for (const Platform& known : kPlatforms) {
        if (known.name != lower_case(platform)) continue;
        FileSet files;
        known.add(files, assignment, sources);
        write_file_set(destination, files);
        return known.next_step;
    }
    throw std::runtime_error(fmt::format(
        "there is no platform `{}`. Choose gradescope, prairielearn, classroom50, github or slurm.", platform));
}

}  // namespace clinic::grading
