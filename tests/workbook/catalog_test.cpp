#include "scratch_pack.hpp"

namespace clinic::workbook {
namespace {

TEST_CASE_METHOD(ScratchPack, "lessons are found by id, folder or file, and in the order of their numbers") {
    std::filesystem::rename(first.folder(), first.folder().parent_path() / "100-first-steps");
    const Catalog catalog(sources);
    REQUIRE(catalog.lessons().size() == 2);
    CHECK(catalog.lessons()[0].id == "second-wind");
    for (const char* name :
         {"first-steps", "100-first-steps", "lessons/01-basics/100-first-steps/", "x/first_steps.cu"}) {
        CHECK(catalog.find(name).id == "first-steps");
    }
    CHECK(catalog.find("first-steps").chapter == "basics");
    CHECK(suggestion("frist-step", {"second-wind", "first-steps"}) == " Did you mean `first-steps`?");
    CHECK(suggestion("zzz", {"second-wind", "first-steps"}).empty());
}

TEST_CASE_METHOD(ScratchPack, "a bad manifest is named by file, line and field, and spoils no other lesson") {
    const std::filesystem::path manifest = first.folder() / "lesson.toml";
    const std::string good = text_of(manifest);
    const std::vector<harness::Words> faults{
        {"title =", "titel =", "lesson.toml:2: `titel` is not a field. Did you mean `title`?"},
        {"format = 1", "format = 2", "lesson.toml:1: `format` is 2"},
        {"format = 1", "", "`format` must be there"},
        {"\"first_steps.cu\"", "\"../first_steps.cu\"", "lesson.toml:3: `file` must be the name of a .cu file"},
        {"\"first_steps.cu\"", "\"other.cu\"", "lesson.toml:3: `file` names a file that is not in this folder"},
        {"[\"square_all\"]", "\"square_all\"", "lesson.toml:4: `functions` must be a list"},
        {"square_all", "square_all()", "lesson.toml:4: `functions` must hold names alone"},
        {"\"Compare with `<`.\"", "3", "lesson.toml:9: `hints[2]` must be text"},
        {"out-of-bounds", "overrun", "lesson.toml:13: `bug.findings` has `overrun`"},
        {"findings = [\"out-of-bounds\"]", "crash = \"yes\"", "lesson.toml:13: `bug.crash` must be true or false"},
        {"symptom = \"", "symptom = ", "lesson.toml:5: "},
    };
    for (const harness::Words& fault : faults) {
        support::write_file(manifest, good);
        edit(manifest, fault[0], fault[1]);
        const Catalog catalog(sources);
        CHECK(catalog.lessons().size() == 1);
        REQUIRE(catalog.broken().size() == 1);
        CHECK_CONTAINS(catalog.broken()[0].message, fault[2]);
    }
}

TEST_CASE_METHOD(ScratchPack, "a manifest saved on Windows reads the same") {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : text_of(first.folder() / "lesson.toml"))
        text += letter == '\n' ? "\r\n" : std::string(1, letter);
    support::write_file(first.folder() / "lesson.toml", text);
    CHECK(Catalog(sources).find("first-steps").hints == first.hints);
}

TEST_CASE_METHOD(ScratchPack, "a translation replaces what it has, and English fills the rest") {
    support::write_file(first.folder() / "lesson.zh-CN.toml", "title = \"标题\"\nhints = [\"提示\"]\n");
    support::write_file(first.folder() / "README.zh-CN.md", "");
    for (const char* locale : {"zh_CN.UTF-8", "zh-cn", "zh", "zh_CN:en"}) CHECK(language_named(locale) == "zh-CN");
    const Lesson lesson = Catalog(sources, "zh-CN").find("first-steps");
    CHECK(lesson.title == "标题");
    CHECK(lesson.hints == harness::Words{"提示", first.hints[1], first.hints[2]});
    CHECK(translated(first.folder() / "README.md", "zh-CN").filename() == "README.zh-CN.md");
    CHECK(translated(first.folder() / "README.md", "zh-TW").filename() == "README.md");
    CHECK(Catalog(sources, "de-DE").find("first-steps").title == first.title);
}

TEST_CASE_METHOD(ScratchPack, "a new lesson never replaces one") {
    CHECK_THROWS(scaffold(root, "other", "first-steps", nullptr));
    CHECK_THROWS(scaffold(root, "basics", "byte-count", nullptr));
    CHECK_THROWS(scaffold(root, "basics", "../outside", nullptr));
    CHECK(Catalog(sources).lessons().size() == 2);
}

TEST_CASE("every stock lesson loads") {
    const Catalog catalog;
    for (const BrokenLesson& lesson : catalog.broken()) FAIL_CHECK(lesson.message);
    CHECK(catalog.lessons().size() >= 139);
}

}  // namespace
}  // namespace clinic::workbook
