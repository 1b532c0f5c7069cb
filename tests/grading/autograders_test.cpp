// Each entry script runs in its platform's documented layout. This build stands in for the one that set-up would make.
#include <nlohmann/json.hpp>

#include "classroom.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::grading {
namespace {

using Json = nlohmann::json;

struct Platforms : Classroom {
    Platforms() {
        write({{"a.toml",
                "format = 1\ntitle = 'A \"test\"'\nlessons = [\"byte-count\", \"missing-guard\"]\nseed = \"sesame\"\n"
                "late_penalty = 30\n"}});
        fs::create_directory(*this / "home");
        fs::create_directory_symlink(toolchain::installation().prefix, *this / "home/build");
    }

    /// Gives the files that hold the seed.
    Words export_to(const std::string& platform, const fs::path& destination) const {
        run({"export", platform, "a.toml", "--out", destination});
        FileSet files;
        add_folder(files, *this / destination, "");
        Words with_seed;
        Words with_solution;
        const std::string fix = fix_of("byte-count");
        for (const auto& [name, content] : files) {
            if (contains(content, "sesame")) with_seed.push_back(name);
            if (contains(name, "solutions/") || contains(content, fix)) with_solution.push_back(name);
        }
        CHECK(with_solution.empty());
        return with_seed;
    }

    int run_script(const fs::path& script, const fs::path& inside, Words environment = {}) const {
        support::append(environment, {"CLINIC_HOME=" + (*this / "home").string(), "CLINIC_SKIP_PACKAGES=1",
                                      "CLINIC_CACHE=" + toolchain::cache_folder().string()});
        const support::ProcessResult result = support::run_process({{*this / script}, *this / inside, environment});
        UNSCOPED_INFO(result.output << result.errors);
        return result.exit_code;
    }

    void hand_in(const fs::path& file) const { write({{file, fix_of("byte-count")}}); }
    Json json_at(const fs::path& file) const { return Json::parse(text_of(*this / file)); }
};

void check_gradescope(const Platforms& room) {
    CHECK(room.export_to("gradescope", "autograder/source") == Words{"kernel-clinic/assignment/assignment.toml"});
    const Words root{"AUTOGRADER_ROOT=" + (room / "autograder").string()};
    REQUIRE(room.run_script("autograder/source/setup.sh", "autograder", root) == 0);
    fs::copy(room / "autograder/source/run_autograder", room / "autograder");

    CHECK(room.run_script("autograder/run_autograder", "autograder", root) != 0);
    CHECK(!room.json_at("autograder/results/results.json").contains("score"));
    room.hand_in("autograder/submission/folder/vector_add.cu");
    REQUIRE(room.run_script("autograder/run_autograder", "autograder", root) == 0);
    Json result = room.json_at("autograder/results/results.json");
    CHECK(result["score"] == 10);
    CHECK(result["output_format"] == "text");
    CHECK(result["tests"][0]["status"] == "passed");
    CHECK(result["tests"][1]["max_score"] == 10);
    CHECK_CONTAINS(result["tests"][1].value("output", ""), "caesar_shift.cu was not found");

    room.write({{"autograder/submission/hw.cu", "int x;"},
                {"autograder/submission_metadata.json", R"({"created_at": "2026-10-02T00:00:01.365935-07:00",
                    "assignment": {"due_date": "2026-10-02T07:00:00.000000+00:00"}})"}});
    REQUIRE(room.run_script("autograder/run_autograder", "autograder", root) == 0);
    result = room.json_at("autograder/results/results.json");
    CHECK(result["score"] == 7);
    CHECK(result["extra_data"]["needs_review"].contains("missing-guard"));
    // One test that is not visible would hide the total.
    CHECK(!contains(result.dump(), "visibility"));
}

void check_prairielearn(const Platforms& room) {
    CHECK(room.export_to("prairielearn", "prairie") == Words{"question/tests/assignment.toml"});
    Json info = room.json_at("prairie/question/info.json");
    CHECK(info["title"] == "A \"test\"");
    CHECK(info.value("uuid", "").size() == 36);
    CHECK_CONTAINS(text_of(room / "prairie/question/question.html"),
                   "optional-file-names=\"vector_add.cu,caesar_shift.cu\"");
    room.hand_in("grade/student/vector_add.cu");
    fs::rename(room / "prairie/question/tests", room / "grade/tests");
    REQUIRE(room.run_script("prairie/image/entry.sh", "grade", {"GRADE_ROOT=" + (room / "grade").string()}) == 0);
    Json result = room.json_at("grade/results/results.json");
    CHECK(result["gradable"] == true);
    CHECK(result["score"] == 0.5);
    CHECK(result["tests"][0]["points"] == 10);
}

void check_classroom50(const Platforms& room, const fs::path& answer) {
    CHECK(room.export_to("classroom50", "fifty").empty());
    CHECK_CONTAINS(text_of(room / "fifty/Dockerfile"), " gh ");
    room.hand_in("fifty/template" / answer);
    room.write({{"fifty/template/result.json", "forged"}});
    const char* entry = support::find_program("python3") ? "autograder.py" : "entry.sh";
    REQUIRE(room.run_script(fs::path("fifty/autograder") / entry, "fifty/template",
                            {"CLASSROOM=c", "ASSIGNMENT=a", "SUBMISSION_TAG=submit/1", "COMMIT_URL=u", "RELEASE_URL=r",
                             "OWNER=o", "ASSIGNMENT_TYPE=", "REVIEW_URL="}) == 0);
    Json result = room.json_at("fifty/template/result.json");
    CHECK(result.value("datetime", "").size() == 20);
    CHECK(result["tests"][0]["test-name"] == "byte-count");
    CHECK(result["tests"][1]["passed"] == false);
    result.erase("datetime");
    result.erase("tests");
    CHECK(result == Json::parse(R"({"schema": "classroom50/result/v1", "classroom": "c", "assignment": "a",
        "assignment_type": "individual", "owner": "o", "submission": "submit/1", "commit": "u", "release": "r",
        "review": "u", "score": 10, "max-score": 20})"));
    CHECK_CONTAINS(text_of(room / "fifty/template/release-body.md"), "# 10 of 20 points");
}

void check_github(const Platforms& room, const fs::path& answer) {
    CHECK(room.export_to("github", "repository").empty());
    CHECK_CONTAINS(text_of(room / "repository/.github/workflows/grade.yml"), "bash .clinic/entry.sh");
    const Words runner{"RUNNER_TEMP=" + (room / "temp").string(), "GITHUB_STEP_SUMMARY=" + (room / "summary").string()};
    room.hand_in("repository" / answer);
    CHECK(room.run_script("repository/.clinic/entry.sh", "repository", runner) == 1);
    const workbook::Lesson& second = stock_lesson("missing-guard");
    room.write({{"repository/lessons" / second.place / second.file, fix_of(second.id)}});
    CHECK(room.run_script("repository/.clinic/entry.sh", "repository", runner) == 0);
    CHECK_CONTAINS(text_of(room / "summary"), "# 20 of 20 points");
}

TEST_CASE("Slurm's jobs need no variable of ours") {
    const Platforms room;
    room.export_to("slurm", "cluster");
    room.hand_in("in/ann/vector_add.cu");
    // It runs the job at once, in an environment as bare as SBATCH_EXPORT=NONE leaves it.
    room.write({{"bin/sbatch", R"(#!/bin/bash
while [[ $1 != *job.sh ]]; do [[ $1 == --array ]] && task=1; shift; done
env -u CLINIC SLURM_ARRAY_TASK_ID="$task" "$@" >&2 && echo 1
)"}});
    fs::permissions(room / "bin/sbatch", fs::perms::owner_all);
    const auto ran = support::run_process({{room / "cluster/grade-on-slurm", "in", "out", "1"},
                                           room / "",
                                           {"CLINIC=" + harness::built_program("clinic").string(),
                                            "PATH=" + (room / "bin:").string() + std::getenv("PATH")}});
    INFO(ran.errors);
    REQUIRE(ran.succeeded());
    CHECK(outcomes_of(room.results(), "ann") == "passed 10, missing 0");
}

TEST_CASE("each exported autograder writes what its platform reads") {
    const Platforms room;
    const fs::path answer = "lessons" / stock_lesson("byte-count").place / "vector_add.cu";
    check_gradescope(room);
    check_prairielearn(room);
    check_classroom50(room, answer);
    check_github(room, answer);
}

}  // namespace
}  // namespace clinic::grading
