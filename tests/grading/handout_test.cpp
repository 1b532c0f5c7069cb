#include "handout_text.hpp"
#include "pack.hpp"
#include "problem_class.hpp"

namespace clinic::grading {
namespace {

TEST_CASE("a text loses whole sentences, and only those that offer what is not there") {
    const WhatShips ships{.hints = false, .has_file = [](const std::string& file) { return file == "a.svg"; }};
    CHECK(text_for_students("# T\n\nEdit `a.cu`. `clinic check a` tests it, and `clinic hint a` gives a\nhint. "
                            "Afterwards, read\n[the solution](../../solutions/a/README.md).\n",
                            ships) == "# T\n\nEdit `a.cu`. `clinic check a` tests it.\n");
    CHECK(text_for_students(
              "`clinic check a` 会测试它，`clinic hint a` 会给出提示。完成后请阅读[解答](solution/README.md)。\n",
              ships) == "`clinic check a` 会测试它。\n");
    CHECK(text_for_students("See [the\ntools](../docs/tools.md) and ![it](a.svg).\n\n[Fix](solution)\n\nEnd.\n",
                            ships) == "See the\ntools and ![it](a.svg).\n\nEnd.\n");
    const std::string kept =
        "```cpp\nf[i](a.x);\n\n\n// clinic hint\n```\n\n[NVIDIA](https://nvidia.com/solutions/x). Go.\n";
    CHECK(text_for_students(kept, ships) == kept);
}

TEST_CASE("every stock lesson is handed out whole, with its primer") {
    Assignment assignment{.hints = 0};
    const workbook::Catalog catalog;
    for (const workbook::Lesson& lesson : catalog.lessons()) assignment.tasks.push_back({lesson});
    const FileSet files = handout_files(assignment);
    for (const workbook::Lesson& lesson : catalog.lessons())
        CHECK(files.contains("lessons" / lesson.place.parent_path() / "README.md"));
    for (const auto& [name, text] : files) {
        INFO(name);
        CHECK(!is_listed(fs::path(name).filename().string(), "hidden.cpp variants.toml"));
        if (!name.ends_with(".md")) continue;
        INFO(text);
        CHECK(!contains(text, "clinic hint"));
        CHECK(!contains(text, "../solutions/"));
        CHECK((text.ends_with(".\n") || text.ends_with("。\n") || text.ends_with("。*\n") || text.ends_with("```\n") ||
               text.ends_with("|\n")));
    }
}

TEST_CASE_METHOD(ProblemClass, "hidden cases reach only the exports that students cannot read") {
    write(
        {{lesson.folder() / "sizes.hpp", "// topsecret\n"},
         {lesson.hidden_test(), "#include \"sizes.hpp\"\n" + text_of(lesson.hidden_test()) + "// topsecret\n"},
         {lesson.visible_test(), text_of(lesson.visible_test()) + R"(TEST_CASE("big", "[hidden]") { try_size(9); })"}});
    set("due = 2026-10-01T23:59:00-03:30\n");
    const auto secrets_in = [this](const std::string& made) {
        FileSet files;
        add_folder(files, *this / made, "");
        return std::ranges::count_if(files, [](const auto& file) { return contains(file.second, "// topsecret"); });
    };
    CHECK_CONTAINS(run({"handout", "a.toml", "--out", "handout"}), "\"big\" is tagged as if it were hidden");
    CHECK(secrets_in("handout") == 0);
    CHECK_CONTAINS(text_of(*this / "handout/README.md"), "Complete each of these programs");
    CHECK_CONTAINS(text_of(*this / "handout/README.md"), "2026-10-01 23:59 (UTC-03:30)");
    CHECK_CONTAINS(attempt({"check", "slopes"}, "handout").output, "0 of 3 tests");
    for (const std::string platform : {"gradescope", "prairielearn", "slurm", "github", "classroom50"}) {
        run({"export", platform, "a.toml", "--out", platform});
        CHECK(secrets_in(platform) == (is_listed(platform, "github classroom50") ? 0 : 2));
    }
    CHECK(secrets_in("prairielearn/image") == 0);
}

}  // namespace
}  // namespace clinic::grading
