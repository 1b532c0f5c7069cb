#include "outputs/outputs.hpp"

#include <pugixml.hpp>

#include "classroom.hpp"

namespace clinic::grading {
namespace {

StudentGrade graded(const std::string& id, int score, Status status = Status::Failed) {
    return {.id = id, .name = id, .lessons = {{.id = "sum", .score = score, .max_score = 20, .status = status}}};
}

Results small_class(const std::string& layout) {
    return {.title = "Clinic 1",
            .layout = layout,
            .students = {graded("11", 20, Status::Passed), graded("12", 5), graded("13", 0, Status::NeedsReview)}};
}

std::string fill(const std::string& gradebook, Results& results, OutputOptions output = {}) {
    const Classroom room;
    room.write({{"book.csv", gradebook}});
    output.folder = room / "out";
    output.gradebook = room / "book.csv";
    prepare_outputs(output, results.title);
    write_outputs(results, output);
    CHECK(text_of(output.gradebook) == gradebook);
    return text_of(output.folder / kFilledGradebook);
}

/// The pattern marks each cell that must change as {before|after}.
void check_filling(const std::string& pattern, Results results, const OutputOptions& output = {}) {
    std::string before;
    std::string after;
    char mark = '}';
    for (const char letter : pattern) {
        if (letter == '{' || letter == '|' || letter == '}') {
            mark = letter;
            continue;
        }
        if (mark != '|') before += letter;
        if (mark != '{') after += letter;
    }
    CHECK(fill(before, results, output) == after);
}

TEST_CASE("a Canvas gradebook changes in the graded cells alone") {
    const Results results = small_class("canvas");
    check_filling(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Clinic 1 (5512),Current Score\r\n"
        "    Points Possible,,,,,5.00,20.00,(read only)\r\n"
        "\"One, \"\"A\"\"\",11,12,a,S,4,{|20},80\r\n"
        "\"Two,\nB\",12,,b,S,,{\"3.00\"|5},\r\n"
        "Three,13,,c,S,1,7,\r\n"
        "Absent,14,,d,S,,9,\r\n",
        results);
    check_filling("\xEF\xBB\xBFNom;Pr\xE9nom;ID;Groupe;TP (9)\nPoints;;;;10,00\nA;a;11;S;{|10}\nB;b;12;S{|;2,5}",
                  results, {.scale = true});
    check_filling("sep=;\nEstudiante;Identificador;Grupo;A (1);B (2)\nA;11;S;;{|20}\nB;12;S;;EX\n", results,
                  {.column = "b"});
}

TEST_CASE("a Moodle worksheet is filled in any language") {
    const Results results = small_class("moodle");
    check_filling(
        "\xEF\xBB\xBFIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Feedback comments\"\n"
        "\"Participant 11\",A,Submitted,{|20},20.00,\"<p>kept, as is</p>\"\n"
        "\"Participant 13\",C,Submitted,4.00,20.00,\n",
        results);
    check_filling(
        "ID;Name;Status;Gruppe;Bewertung;Bestwertung;Änderbar\n"
        "Teilnehmer/in11;A;x;1;{|100};100,00;Ja\nTeilnehmer/in12;B;x;1;{50,00|25};100,00;Ja\n",
        results, {.scale = true});
    check_filling("标识\t全名\t状态\t成绩\t最高成绩\n参与者12\tB\tx\t{|5}\t20.00\n", results);
}

TEST_CASE("a Moodle team's grade goes to its members, and not to the participant with its number") {
    Results results{.layout = "moodle", .students = {graded("12", 5)}};
    results.students.front().name = "Team Red";
    check_filling(
        "Identifier,Full name,Status,Group,Grade,Maximum Grade\nParticipant 11,A,x,Team Red,{|5},20.00\n"
        "Participant 12,B,x,Team Blue,,20.00\nParticipant 13,C,x,Team Red,{|5},20.00\n",
        results);
}

TEST_CASE("a name matches its row without Moodle's punctuation, and with its accents apart") {
    Results results{.layout = "moodle", .students = {graded("12", 5)}};
    results.students.front().name = "RD Anns team";
    const std::string start = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n";
    check_filling(start + "Participant 11,A,x,R&D: Ann's team,{|5},20.00\nParticipant 12,B,x,Blue,,20.00\n", results);
    check_filling(start + "Participant 11,A,x,R&D Anns team,,20.00\nParticipant 12,B,x,R/D Anns team,,20.00\n",
                  results);
    check_filling("Student,ID,Section,T (1)\n\"\xC3\x9C, Student\",1,S,{|5}\n",
                  {.layout = "folders", .students = {graded("student u\xCC\x88", 5)}});
}

TEST_CASE("thousands are read, a section is nobody's name, and replaced grades are told") {
    check_filling("Student,ID,Section,T (1)\nMax,,,\"1,002.00\"\nB,12,S,{|250.5}\n", small_class("canvas"),
                  {.scale = true});
    check_filling("Student,ID,Section,T (1)\nA,11,L2,\n", {.layout = "folders", .students = {graded("L2", 5)}});
    Results results{.layout = "canvas", .students = {graded("11", 5)}};
    const std::string midterm = "Student,ID,Section,Midterm (7)\nA,11,S,7\n";
    fill(midterm, results);
    CHECK_CONTAINS(results.warnings.at(0), "`Midterm (7)` had other grades in 1");
    CHECK_CONTAINS(complaint_of([&] { fill(midterm, results, {.column = "ID"}); }), "which column");
}

TEST_CASE("a folder with the teacher's own grades is not written into") {
    const Classroom room;
    room.write({{"out/grades.csv", "mine"}});
    CHECK_CONTAINS(complaint_of([&] { prepare_outputs({room / "out"}, ""); }), "another --out");
}

TEST_CASE("an override keeps its whole reason, and is pointed out when the work has overtaken it") {
    const Classroom room;
    room.write({{"out/overrides.csv", "11,sum,3,Good, but late\n"}});
    Results results = small_class("folders");
    write_outputs(results, {room / "out"});
    CHECK_CONTAINS(text_of(room / "out/feedback/11.html"), "Good, but late");
    CHECK_CONTAINS(results.warnings.at(0), "now earns 20");
}

TEST_CASE("a gradebook in UTF-16 stays so") {
    Results results = small_class("canvas");
    const std::string start = "Student\tID\tSection\tT (1)\r\nA\t11\tS\t";
    CHECK(fill(in_utf16(start), results) == in_utf16(start + "20"));
}

TEST_CASE("folders are matched to the gradebook by any identity that is unique") {
    Results results{.layout = "folders", .students = {graded("one_a", 1), graded("b2", 2), graded("same", 3)}};
    CHECK(fill("Student,ID,Login,Section,T (1)\nMax,,,,9\n\"A, "
               "One\",1,x,S,\nB,2,b2@example.org,S,\nSame,3,,S,\nSame,4,,S,\n",
               results) ==
          "Student,ID,Login,Section,T (1)\nMax,,,,9\n\"A, "
          "One\",1,x,S,1\nB,2,b2@example.org,S,2\nSame,3,,S,\nSame,4,,S,\n");
    REQUIRE(results.warnings.size() == 3);
    CHECK_CONTAINS(results.warnings[2], "No work was found for these");
    CHECK_CONTAINS(results.warnings[0], "maximum is 9");
    CHECK_CONTAINS(results.warnings[1], "same matches more than one row");
}

TEST_CASE("a gradebook that cannot be understood is refused with the cause") {
    const auto complaint = [](const std::string& gradebook) {
        Results results = small_class("canvas");
        return complaint_of([&] { fill(gradebook, results); });
    };
    CHECK_CONTAINS(complaint("Student,ID,Section,A (1),B (2)\nA,11,S,,\n"), "--column.\n  3  Section\n  4  A (1)");
    CHECK_CONTAINS(complaint("Student,ID,Section,A (1)\n\"A,11,S,\n"), ":2: a quotation mark");
    CHECK_CONTAINS(complaint("Name,Mark\nA,good\n"), "neither");
    CHECK_CONTAINS(complaint(std::string("PK\3\4\0\0", 6)), "CSV UTF-8");
    CHECK_CONTAINS(complaint("Identifier,Name,Grade,Max\nParticipant 11,A,,20\n"), "are from canvas");
}

TEST_CASE("overrides settle a review, and survive a regrade") {
    const Classroom room;
    room.write({{"mine.csv", "Reason;Points;Student;Lesson\n\"fine; really\";20;13;sum\nx;1;99;sum\n"},
                {"out/overrides.csv", "12,sum,7,half right\n"}});
    for (const fs::path& named : {room / "mine.csv", fs::path()}) {
        Results results = small_class("folders");
        write_outputs(results, {.folder = room / "out", .overrides = named});
        CHECK(outcomes_of(room.results(), "13") == "passed 20");
        CHECK(outcomes_of(room.results(), "12") == "failed 7");
        CHECK_CONTAINS(text_of(room / "out/feedback/13.html"), "fine; really");
        CHECK_CONTAINS(results.warnings.at(0), "mine.csv:3 was not applied");
    }
    for (const auto& [points, complaint] : FileSet{{"2.5", "whole number"}, {"21", "at most 20"}}) {
        room.write({{"out/overrides.csv", "12,sum," + points + ",\n"}});
        Results results = small_class("folders");
        CHECK_CONTAINS(complaint_of([&] { write_outputs(results, {room / "out"}); }), complaint);
    }
}

TEST_CASE("names and output stay text in every format") {
    const Classroom room;
    const std::string markup = "<script>]]>\x1B[31m\xFF\xEF\xBF\xBF&\"";
    Results results = small_class("folders");
    results.diagnosis = true;
    StudentGrade& student = results.students.emplace_back(graded("=1+1,../" + valid_text(markup), 3));
    LessonGrade& lesson = student.lessons.front();
    lesson.summary = lesson.feedback = lesson.reproduce = lesson.diagnosis = markup;
    lesson.findings = {"race"};
    const std::string page = feedback_path(student);
    write_outputs(results, {room / "out"});

    CHECK(room.results().students.front().id == "13");
    CHECK(fs::path(page).parent_path() == "feedback");
    for (const std::string& name : Words{"class.html", "diagnoses.html", page}) {
        const std::string text = text_of(room / "out" / name);
        CHECK_CONTAINS(text, "&lt;script&gt;]]&gt;%1B[31m%FF%EF%BF%BF&amp;&quot;");
        CHECK(!contains(text, "<script>]"));
    }
    pugi::xml_document junit;
    REQUIRE(junit.load_file((room / "out/junit.xml").c_str()));
    CHECK(junit.child("testsuites").last_child().child("testcase").child("failure").attribute("message").value() ==
          valid_text(markup));
    CHECK_CONTAINS(text_of(room / "out/class.html"),
                   "<td>7.0 of 20</td><td>1</td><td>2</td><td>0</td><td>1</td><td>race (1)");
    CHECK_CONTAINS(text_of(room / "out/junit.xml"), R"(<testsuite name="13" tests="1" failures="0" errors="1")");
    const std::string table = text_of(room / "out/grades.csv");
    CHECK(
        table.starts_with("student,name,score,max_score,needs_review,late,sum\r\n13,13,0,20,yes,no,needs-review\r\n"));
    CHECK_CONTAINS(table, "\r\n\"'=1+1,../<script>");
}

TEST_CASE("a fault in an assignment is named with its line") {
    const Classroom room;
    const auto complaint = [&room](const std::string& rest) {
        room.write({{"a.toml", "format = 1\nlessons = [\"byte-count\"]\n" + rest}});
        return complaint_of([&] { load_assignment(room / "a.toml", {}); });
    };
    CHECK_CONTAINS(complaint("points = 2.5"), "a.toml:3: `points` must be a whole number");
    CHECK_CONTAINS(complaint("[points]\nbyte-cont = 2"), "Did you mean `byte-count`?");
    CHECK_CONTAINS(complaint("feedback = \"all\""), "\"findings\" or \"symptoms\"");
    CHECK_CONTAINS(complaint("[limits]\ncpu_seconds = 0"), "a.toml:4");
    CHECK_CONTAINS(complaint("due = 2026-10-01T23:59:00"), "a time zone");
    CHECK_CONTAINS(complaint("variants = true"), "needs a `seed`");
    CHECK_CONTAINS(complaint("sead = \"x\""), "Did you mean `seed`?");
}

}  // namespace
}  // namespace clinic::grading
