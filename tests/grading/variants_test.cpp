// A variant for each student, from the handout to the class's page.
#include "problem_class.hpp"

namespace clinic::grading {
namespace {

/// Each variant gives `changes[0]` another value.
struct VariedClass : ProblemClass {
    VariedClass() {
        const fs::path cases = lesson.folder() / "cases.hpp";
        write({{cases, replaced(text_of(cases), "    for (int i = 1", "    expected[0] = 0;\n    for (int i = 1")},
               {lesson.variants_file(), R"(format = 1
[[choice]]
name = "first"
text = ["i == 0 ? {} :", "expected[0] = {};", "`changes[0]` is {}."]
public = 0
from = 1
to = 9999
)"},
               {"roster.csv", "id,name,email\ns1,Ann,ann@example.org\ns2,Bob,\ns3,Cat,\ns4,Dan,\n"}});
        set("variants = true\n");
        run({"handout", "a.toml", "--roster", "roster.csv", "--out", "handouts"});
    }

    FileSet handout_of(const std::string& id) const {
        FileSet files;
        for (const Entry& entry : read_entries(*this / "handouts" / (id + ".zip"), "",
                                               [](const std::string& name) { return !name.ends_with(".zip"); }))
            files[entry.path] = entry.content;
        return files;
    }

    /// Written from the student's own text.
    std::string answer_of(const std::string& id) const {
        const std::string text = handout_of(id).at(id / ("lessons" / lesson.place) / "README.md");
        return replaced(right, "i == 0 ? 0",
                        "i == 0 ? " + std::string(support::between(text, "`changes[0]` is ", ".")));
    }
};

TEST_CASE_METHOD(VariedClass, "each student is graded on their own variant, and a copy is traced") {
    CHECK(answer_of("s1") != answer_of("s2"));
    for (const auto& [name, content] : handout_of("s1")) CHECK(!contains(name + content, "sesame"));
    CHECK_CONTAINS(attempt({"handout", "a.toml", "--out", "one.zip"}).errors, "--roster");

    write_file_set(*this / "home", handout_of("s1"));
    write({{"home/s1/lessons" / lesson.place / lesson.file, answer_of("s1")}});
    run({"check", "slopes"}, "home/s1");
    run({"submit", "--out", "../../in/Ann.zip"}, "home/s1");
    fs::copy(*this / "in/Ann.zip", *this / "in/s4.zip");
    write({{"in/s2/slopes.cu", replaced(answer_of("s1"), "int i =", "const int i =")}, {"in/s3/slopes.cu", right}});
    grade({"--roster", "roster.csv"});
    CHECK(outcomes_of(results(), "s1") == "passed 20");
    CHECK(outcomes_of(results(), "s2") == "failed 0");
    CHECK(grade_of("s2").fits_variant_of == Words{"s1"});
    CHECK(grade_of("s3").fits_public_lesson);
    CHECK(outcomes_of(results(), "s4") == "needs-review 0");
    CHECK_CONTAINS(grade_of("s4").review.at(0), "the handout of s1");
    CHECK_CONTAINS(text_of(*this / "out/class.html"), "<td>Bob (s2)</td><td>slopes</td><td>the variant of s1</td>");
    CHECK(!contains(page_of("s2"), "variant"));
}

TEST_CASE_METHOD(VariedClass, "an export that holds the seed makes the variant again, and the others refuse") {
    for (const char* platform : {"github", "classroom50"})
        CHECK_CONTAINS(attempt({"export", platform, "a.toml", "--out", platform}).errors, "students can read all");
    run({"export", "gradescope", "a.toml", "--roster", "roster.csv", "--out", "made"});
    write({{"in/slopes.cu", answer_of("s1")},
           {"gradescope.json", R"({"users": [{"email": "Ann@example.org", "name": "A. N."}]})"},
           {"prairielearn.json", R"({"options": {"user": {"uid": "s1@example.org"}}})"},
           {"nobody.json", "{}"}});
    const auto grade_with = [this](const char* metadata) {
        const std::string exported = "made/kernel-clinic/assignment/";
        return attempt({"grade", "in", "--assignment", exported + "assignment.toml", "--roster",
                        exported + "roster.csv", "--student", "student", "--metadata", metadata, "--out", "out"});
    };
    for (const char* metadata : {"gradescope.json", "prairielearn.json"}) {
        REQUIRE(grade_with(metadata).errors.empty());
        CHECK(outcomes_of(results(), "student") == "passed 20");
    }
    CHECK_CONTAINS(grade_with("nobody.json").errors, "does not say who sent this");
}

}  // namespace
}  // namespace clinic::grading
