// Marked homework, through the commands.
#include "problem_class.hpp"

namespace clinic::grading {
namespace {

TEST_CASE_METHOD(ProblemClass, "an answer that its encoding spoils waits for the teacher") {
    write({{"in/harmless/slopes.cu", "// \xC1\xB7\xCF\xB0\n" + right},
           {"in/swallows/slopes.cu", "// \xB3\x5C\n" + right.substr(right.find("#include"))}});
    set("");
    grade();
    CHECK(outcomes_of(results(), "harmless") == "passed 20");
    CHECK(outcomes_of(results(), "swallows") == "needs-review 0");
    CHECK_CONTAINS(page_of("swallows"), "Save the file as UTF-8.");
}

TEST_CASE_METHOD(ProblemClass, "hidden cases count by weight, and stay hidden until the teacher shows them") {
    write(
        {{"in/right/slopes.cu", right},
         {"in/block/slopes.cu", one_block},
         {"in/guard/slopes.cu", no_guard},
         {"in/idle/slopes.cu", text_of(lesson.original())},
         {"in/crash/slopes.cu", replaced(right, "size_t bytes", "if (n > 2000) *(volatile int*)0 = 1; size_t bytes")}});
    set("");
    grade();
    CHECK(outcomes_of(results(), "right") == "passed 20");
    CHECK(outcomes_of(results(), "block") == "failed 15");
    CHECK(outcomes_of(results(), "guard") == "failed 10");
    CHECK(outcomes_of(results(), "idle") == "failed 0");
    for (const char* id : {"block", "crash"}) {
        const LessonGrade graded = grade_of(id);
        const std::string told = page_of(id) + graded.feedback + graded.summary + text_of(*this / "out/junit.xml");
        CHECK_CONTAINS(told, "1 of 1 failed");
        for (const char* secret : {"5000", "the largest size", "crashed"}) CHECK(!contains(told, secret));
        CHECK(graded.reproduce.empty());
    }
    CHECK_CONTAINS(grade_of("guard").reproduce, "clinic check slopes --file slopes.cu --seed ");
    const std::string guard = page_of("guard");
    CHECK(guard.find("   6      changes[i] =") < guard.find("out-of-bounds"));
    CHECK(guard.find("out-of-bounds") < guard.find("   9  void find_changes"));
    CHECK_CONTAINS(page_of("right"), "int main()");
    CHECK_CONTAINS(text_of(*this / "out/class.html"), "a few readings</td><td>3 of 5 (60%)");

    set("show_hidden = true\nfeedback = 'symptoms'\nmarked_feedback = 'findings'\n");
    CHECK_CONTAINS(grade(), "0 checked");
    CHECK_CONTAINS(page_of("block"), "n = 5000");
    CHECK_CONTAINS(page_of("guard"), "out-of-bounds");

    // A platform answers while students still work.
    run({"grade", "in/guard", "--assignment", "a.toml", "--out", "now", "--student", "s", "--platform", "gradescope"});
    const std::string at_once = text_of(*this / "now/gradescope.json");
    CHECK_CONTAINS(at_once, "An access goes outside its array.");
    for (const char* secret : {"out-of-bounds", "the largest size"}) CHECK(!contains(at_once, secret));
}

TEST_CASE_METHOD(ProblemClass, "nobody is graded when the solution itself would lose marks") {
    write({{"in/right/slopes.cu", right}, {lesson.solution(), one_block}});
    set("");
    const auto ran = attempt({"grade", "in", "--assignment", "a.toml", "--out", "out"});
    CHECK(ran.exit_code == 2);
    CHECK_CONTAINS(ran.errors, "the solution of `slopes` does not get full marks");
    CHECK_CONTAINS(ran.errors, "the largest size");
    CHECK(!fs::exists(*this / "out/grades.csv"));
}

TEST_CASE_METHOD(ProblemClass, "a full disk stops the run") {
    write({{"in/right/slopes.cu", right}, {"small/.keep", ""}});
    set("");
    const auto with_small_disk = [&](Words command) {
        command.insert(command.begin(),
                       {"bwrap", "--dev-bind", "/", "/", "--size", "20000", "--tmpfs", *this / "small"});
        return support::run_process({command, *this / "", {"TMPDIR=" + (*this / "small").string()}});
    };
    if (!harness::needs(with_small_disk({"true"}).succeeded(), "bubblewrap that can make a small disk")) return;
    const auto ran =
        with_small_disk({harness::built_program("clinic"), "grade", "in", "--assignment", "a.toml", "--out", "out"});
    CHECK(ran.exit_code == 2);
    CHECK_CONTAINS(ran.errors, "No space left");
    CHECK(!fs::exists(*this / "out/grades.csv"));
}

TEST_CASE_METHOD(ProblemClass, "copies are named to the teacher alone, and cost nothing") {
    const std::string own = replaced(right, "i == 0 ? 0", "i < 1 ? 0");
    write({{"in/ann/slopes.cu", own},
           {"in/bob/hw3.cu", "// Mine.\r\n" + replaced(own, "int i = ", "int /* index */\ni=")},
           {"in/cat/slopes.cu", right},
           {"in/dan/slopes.cu", no_guard},
           {"in/dan/slopes_final.cu", right}});
    set("");
    grade();
    CHECK(grade_of("ann").same_as == Words{"bob"});
    CHECK(grade_of("bob").same_as == Words{"ann"});
    CHECK(grade_of("cat").same_as.empty());
    CHECK(outcomes_of(results(), "bob") == "passed 20");
    CHECK(outcomes_of(results(), "dan") == "needs-review 0");
    CHECK(!contains(page_of("ann"), "bob"));
    const std::string page = text_of(*this / "out/class.html");
    CHECK_CONTAINS(page, "<td>2</td><td>ann; bob</td>");
    CHECK_CONTAINS(page, "<td>cat</td><td>your solution</td>");
    CHECK(text_of(*this / "out/similarity/slopes/ann/slopes.cu") == own);
    CHECK(text_of(*this / "out/similarity/slopes.base/slopes.cu") == text_of(lesson.original()));
}

TEST_CASE("the class's page says when sameness means nothing") {
    const Classroom room;
    room.write({{"in/ann/vector_add.cu", fix_of("byte-count")}});
    room.run({"grade", "in", "--out", "out"});
    CHECK_CONTAINS(text_of(room / "out/class.html"), "<td>ann</td><td>the public solution</td>");
    CHECK_CONTAINS(text_of(room / "out/class.html"), "Here it means nothing");
}

TEST_CASE_METHOD(ProblemClass, "diagnoses and lateness reach the gradebook") {
    write({{"in/ann_11_1_slopes.cu", right},
           {"in/ann_11_2_slopes.diagnosis.txt", "The edge."},
           {"in/bob_LATE_12_3_slopes.cu", right},
           {"in/cat_LATE_13_4_slopes.cu", right},
           {"book.csv", "Student,ID,Section,T (1)\nAnn,11,S,\nBob,12,S,\nCat,13,S,\nDan,14,S,\n"}});
    set("diagnosis_points = 5\nlate_penalty = 25\ndue = 2026-10-01T23:59:00-07:00\n");
    const Words options{"--gradebook", "book.csv", "--roster", "book.csv"};
    CHECK_CONTAINS(grade(options), "Diagnoses to mark: 1");
    CHECK_CONTAINS(text_of(*this / "out" / kFilledGradebook), "Ann,11,S,\nBob,12,S,15\nCat,13,S,15\nDan,14,S,\n");
    CHECK(outcomes_of(results(), "14") == "missing 0");
    CHECK(student_in(results(), "12").name == "Bob");
    CHECK_CONTAINS(page_of("12"), "costs 25%: 5 points");

    const std::string sheet = text_of(*this / "out/diagnosis-points.csv");
    write({{"out/diagnosis-points.csv", replaced(sheet, "11,slopes:diagnosis,,", "11,slopes:diagnosis,4,Say why")},
           {"out/overrides.csv", "13,late,0,Extension\n"}});
    grade(options);
    CHECK_CONTAINS(text_of(*this / "out" / kFilledGradebook), "Ann,11,S,24\nBob,12,S,15\nCat,13,S,20\nDan,14,S,\n");
    CHECK_CONTAINS(page_of("11"), "4 of 5. Say why");
    run({"merge", "out", "--out", "again"});
    CHECK(text_of(*this / "again/grades.csv") == text_of(*this / "out/grades.csv"));
}

TEST_CASE_METHOD(ProblemClass, "folders are matched to a roster, in the encoding that the teacher names") {
    // The second name is also valid UTF-8, by chance.
    write_zip(*this / "class.zip",
              {{"\xD1\xA7\xC9\xFA/slopes.cu", right}, {"ZZZZ/slopes.cu", right}, {"stranger/slopes.cu", right}});
    std::string zip = text_of(*this / "class.zip");
    while (contains(zip, "ZZZZ")) zip = replaced(zip, "ZZZZ", "\xD0\xBB\xD0\xBB");
    write({{"class.zip", zip}, {"roster.csv", "id,name\ns1,学生\ns2,谢谢\n"}});
    set("");
    const Words command{"grade", "class.zip", "--assignment", "a.toml", "--out", "out", "--roster", "roster.csv"};
    CHECK_CONTAINS(run(command), "--name-encoding");
    Words with_encoding = command;
    support::append(with_encoding, {"--name-encoding", "GBK"});
    const std::string said = run(with_encoding);
    CHECK(!contains(said, "--name-encoding"));
    CHECK_CONTAINS(said, "stranger matches no one student");
    CHECK(outcomes_of(results(), "s1") == "passed 20");
    CHECK(outcomes_of(results(), "s2") == "passed 20");
}

}  // namespace
}  // namespace clinic::grading
