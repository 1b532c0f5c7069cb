// What a teacher and a student do, through the commands.
#include "classroom.hpp"
#include "clinic/toolchain/installation.hpp"

namespace clinic::grading {
namespace {

TEST_CASE("the sample class fills its gradebook, whole or in shards, and nothing is checked twice") {
    const Classroom room;
    const fs::path sample = harness::source_path("docs/sample-class");
    const auto grade_into = [&](const std::string& folder, const Words& more) {
        Words words{"grade", sample / "submissions", "--assignment", sample / "assignment.toml", "--out", folder};
        support::append(words, more);
        return room.run(words);
    };
    const Words gradebook{"--gradebook", sample / "gradebook.csv"};
    CHECK_CONTAINS(grade_into("out", gradebook), "4 checked, 1 the same as another, 0 known");
    const Results results = room.results();
    CHECK(outcomes_of(results, "101") == "passed 10, passed 10");
    CHECK(outcomes_of(results, "102") == "failed 0, passed 10");
    CHECK(outcomes_of(results, "103") == "needs-review 0, missing 0");
    CHECK(student_in(results, "102").late);
    const std::string filled = text_of(room / "out" / kFilledGradebook);
    CHECK_CONTAINS(filled, "101,,a,Lab 1,20\n\"B, Student\",102,,b,Lab 1,10\n\"C, Student\",103,,c,Lab 1,\n");

    const LessonGrade& failure = student_in(results, "102").lessons[0];
    CHECK_CONTAINS(text_of(room / "out/feedback/102.html"), "uninitialized");
    fs::copy(sample / "submissions" / failure.file, room / "vector_add.cu");
    const Words command = support::split(failure.reproduce, ' ');
    CHECK_CONTAINS(room.attempt({command.begin() + 1, command.end()}).output,
                   support::between(failure.feedback, "  a = ", "\n"));
    CHECK(!contains(failure.reproduce, load_assignment(sample / "assignment.toml", {}).seed));

    // What a kill leaves: most verdicts, no results. A damaged verdict is simply reached again.
    const std::string whole = text_of(room / "out/results.json");
    fs::remove(room / "out/results.json");
    room.write({{"out/.verdicts/" + failure.verdict, "{\"sch"}});
    CHECK_CONTAINS(grade_into("out", gradebook), "1 checked, 1 the same as another, 3 known");
    CHECK(text_of(room / "out/results.json") == whole);

    for (const std::string shard : {"1", "2"}) {
        fs::create_directory(room / shard);
        fs::copy(room / "out/.verdicts", room / shard / ".verdicts");
        grade_into(shard, {"--shard", shard + "/2"});
    }
    CHECK(room.results("2").students.size() == 1);
    CHECK_CONTAINS(room.attempt({"merge", "1", "--out", "all"}).errors, "shard 2/2 is missing");
    CHECK_CONTAINS(room.attempt({"merge", "1", "1", "--out", "all"}).errors, "twice");
    room.run({"merge", "2", "1", "--out", "all", gradebook[0], gradebook[1]});
    CHECK(text_of(room / "all/results.json") == whole);
    CHECK(text_of(room / "all" / kFilledGradebook) == filled);
    CHECK(text_of(room / "all/feedback/102.html") == text_of(room / "out/feedback/102.html"));
}

TEST_CASE("a handout keeps the teacher's secrets, and its submission is graded") {
    const Classroom room;
    room.write(
        {{"a.toml",
          "format = 1\nlessons = [\"byte-count\", \"prefix-sum\"]\nseed = \"sesame\"\nhints = 1\ndiagnosis = true\n"
          "feedback = \"symptoms\"\n[points]\nprefix-sum = 25\n"}});
    room.run({"handout", "a.toml", "--out", "made"});
    CHECK_CONTAINS(room.attempt({"handout", "a.toml", "--out", "made"}).errors, "already there");
    fs::rename(room / "made", room / "mine");
    const workbook::Lesson& first = stock_lesson("byte-count");
    const workbook::Lesson& capstone = stock_lesson("prefix-sum");
    FileSet files;
    add_folder(files, room / "mine", "");
    for (const auto& [name, content] : files) {
        INFO(name);
        for (const std::string& secret : Words{"sesame", "solutions/", "[bug]", first.hints.at(2), fix_of(first.id)})
            CHECK(!contains(name + content, secret));
        for (const fs::path& path :
             {harness::source_path(""), harness::built_program("clinic").parent_path().parent_path(), room / ""})
            CHECK(!contains(content, path.string()));
    }
    CHECK_CONTAINS(room.run({"hint", "byte-count"}, "mine"), "Hint 1 of 1");
    CHECK(files.count(".clangd") == 0);
    CHECK_CONTAINS(text_of(room / "mine/.clangd"), "editor.h");
    CHECK(room.attempt({"solution", "byte-count"}, "mine").exit_code == 2);

    const fs::path lessons = "mine/lessons";
    room.write({{lessons / first.place / first.file, fix_of(first.id)},
                {lessons / first.place / diagnosis_file(first), "It counted <floats>."},
                {lessons / capstone.place / capstone.file,
                 replaced(fix_of(capstone.id), "words * sizeof(int), cudaMemcpyDeviceToHost",
                          "words, cudaMemcpyDeviceToHost")}});
    const std::string symptoms = room.attempt({"check", "prefix-sum"}, "mine").output;
    CHECK_CONTAINS(symptoms, "Test failed: every start is collected");
    CHECK(!contains(symptoms, "clinic explain"));
    CHECK(!contains(symptoms, "no errors found"));
    CHECK_CONTAINS(room.run({"submit", "--out", "../in/zipped.zip"}, "mine"), "nothing is written in");
    fs::copy(room / "mine", room / "in/whole", fs::copy_options::recursive);
    room.write({{"in/whole/.clinic/workspace.toml", "workbook_version = '0.0.1'\n"}});

    CHECK_CONTAINS(room.run({"grade", "in", "--assignment", "a.toml", "--out", "out"}),
                   "whole worked with version 0.0.1");
    CHECK(outcomes_of(room.results(), "zipped") == "passed 10, failed 20");
    CHECK(outcomes_of(room.results(), "whole") == "passed 10, failed 20");
    CHECK_CONTAINS(text_of(room / "out/diagnoses.html"), "It counted &lt;floats&gt;.");
    const std::string page = text_of(room / "out/feedback/zipped.html");
    CHECK_CONTAINS(page, "every start is collected");
    CHECK(!contains(page, "clinic explain"));
}

TEST_CASE("a command that cannot be carried out says what to do") {
    const Classroom room;
    room.write({{"loose/vector_add.cu", ""}, {"in/a/vector_add.cu", ""}});
    const std::map<std::string, Words> mistakes{{"no folder or archive", {"nowhere"}},
                                                {"--student NAME", {"loose"}},
                                                {"Did you mean `byte-count`", {"in", "--lessons", "byte-cont"}},
                                                {"Write I/N", {"in", "--shard", "0/2"}},
                                                {"no isolation `jail`", {"in", "--isolation", "jail"}}};
    for (const auto& [advice, words] : mistakes) {
        Words command{"grade", "--out", "out"};
        support::append(command, words);
        const support::ProcessResult result = room.attempt(command);
        CHECK(result.exit_code == 2);
        CHECK_CONTAINS(result.errors, advice);
    }
}

TEST_CASE("--nvcc fails an answer that only nvcc refuses") {
    const Classroom room;
    const std::string fix = fix_of("byte-count");
    room.write({{"class/a/vector_add.cu", fix},
                {"class/b/vector_add.cu", fix + "__constant__ int fixed;\n__global__ void unused() { fixed = 1; }\n"}});
    const Words command{"grade", "class", "--out", "out", "--nvcc"};
    CHECK_CONTAINS(room.attempt(command).errors, "--nvcc needs an nvcc");

    const auto with_script = [&room](const std::string& name, const std::string& body, const Words& arguments,
                                     Words environment = {}) {
        room.write({{name + "/bin/nvcc", "#!/bin/sh\n" + body + "\n"}});
        fs::permissions(room / name / "bin/nvcc",
                        fs::perms::owner_all | fs::perms::others_read | fs::perms::others_exec);
        environment.push_back("CLINIC_NVCC=" + (room / name / "bin/nvcc").string());
        return harness::run_clinic(arguments, room / "", environment);
    };
    const std::string broken = "echo 'no licence' >&2; exit 1";
    CHECK_CONTAINS(with_script("broken", broken, command).errors, "--nvcc needs an nvcc");
    const std::string tells = "echo \"the host compiler is $NVCC_CCBIN\" >&2; exit 1";
    CHECK_CONTAINS(with_script("tells", tells, command, {"NVCC_CCBIN=g++-12"}).errors, "the host compiler is g++-12");
    // A broken nvcc blames nobody, and is never remembered as having accepted.
    for (int attempt = 0; attempt < 2; ++attempt) {
        const auto checked = with_script("broken", broken, {"check", "byte-count", "--file", "class/a/vector_add.cu"});
        CHECK(checked.exit_code == 0);
        CHECK_CONTAINS(checked.errors, "no licence");
    }

    if (!harness::needs_nvcc()) return;
    // Distributions put a script in PATH, far from the toolkit that the sandbox must show.
    const auto graded = with_script(
        "far", fmt::format("exec '{}/bin/nvcc' \"$@\"", toolchain::find_toolkit().value_or("").string()), command);
    INFO(graded.errors);
    REQUIRE(graded.succeeded());
    CHECK(outcomes_of(room.results(), "a") == "passed 10");
    CHECK(outcomes_of(room.results(), "b") == "failed 0");
    room.run({"grade", "class", "--out", "out"});
    CHECK(outcomes_of(room.results(), "b") == "passed 10");
}

}  // namespace
}  // namespace clinic::grading
