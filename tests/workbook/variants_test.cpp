#include "clinic/workbook/variants.hpp"

#include <set>

#include "scratch_pack.hpp"

namespace clinic::workbook {
namespace {

constexpr const char* kRecipe = R"toml(format = 1

[[choice]]
name = "offset"
text = ["kOffset = {};", "adds {}"]
public = 7
from = 1
to = 500

[[bug]]
name = "short-grid"
edits = [["i <= n", "i < n"], ["(n + 127) / 128", "max(n / 128, 1)"]]
symptom = "The last numbers are unchanged."
hints = ["Count the threads.", "Division rounds down.", "Round up."]
fails = { wrong_result = true }
zh-CN.symptom = "最后几个数没有变。"
)toml";

/// The example lesson, made to add an offset to each square.
struct PackWithVariants : ScratchPack {
    PackWithVariants() {
        for (const auto& program : {first.original(), first.solution()}) {
            edit(program, "<cstdio>\n", "<cstdio>\nconstexpr int kOffset = 7;\n");
            edit(program, "values[i] *= values[i];", "values[i] = values[i] * values[i] + kOffset;");
        }
        edit(first.folder() / "test.cpp", "\nTEST_CASE", "\nconstexpr int kOffset = 7;\nTEST_CASE");
        edit(first.folder() / "test.cpp", "value *= value;", "value = value * value + kOffset;");
        edit(first.folder() / "README.md", "numbers,", "numbers and adds 7,");
        support::write_file(first.folder() / "lesson.zh-CN.toml", "symptom = \"别的数组变了。\"\n");
        support::write_file(first.variants_file(), kRecipe);
    }

    Variant variant(const std::string& key, std::string_view language = "") {
        return make_variant(first, key, folder.path() / std::to_string(++made), language);
    }

    Variant with_other_bug(std::string_view language = "") {
        for (int key = 0; key < 100; ++key) {
            Variant candidate = variant(std::to_string(key), language);
            if (!candidate.bugs.empty()) return candidate;
        }
        throw std::runtime_error("no key gave the other bug");
    }

    std::string refusal() {
        try {
            with_other_bug();
        } catch (const std::runtime_error& error) {
            return error.what();
        }
        return "none";
    }

    std::string failed_proofs() const {
        std::string text;
        for (const Proof& proof : verify_variants(first, 1)) {
            if (!proof.holds) text += proof.subject + ": " + proof.detail + '\n';
        }
        return text;
    }

    int made = 0;
};

TEST_CASE_METHOD(PackWithVariants, "a key gives one variant, in this version and in every later one") {
    const Variant once = variant("autumn s123");
    CHECK(once.task == "offset=384");
    CHECK(text_of(once.lesson.original()) == text_of(variant("autumn s123").lesson.original()));
}

TEST_CASE_METHOD(PackWithVariants, "keys spread over tasks and bugs, and never give the public task") {
    CHECK(count_variants(first).tasks == 499);
    CHECK(count_variants(first).variants == 998);
    CHECK(count_variants(second).variants == 0);
    edit(first.variants_file(), "from = 1\nto = 500", "from = 6\nto = 8");
    std::set<std::string> seen;
    for (int key = 0; key < 40; ++key) {
        const Variant one = variant(std::to_string(key));
        seen.insert(one.task + one.bugs);
    }
    CHECK(seen == std::set<std::string>{"offset=6", "offset=8", "offset=6short-grid", "offset=8short-grid"});
}

TEST_CASE_METHOD(PackWithVariants, "a variant is an ordinary lesson whose texts tell of its own task and bug") {
    const Variant one = with_other_bug();
    const std::string offset = one.task.substr(one.task.find('=') + 1);
    CHECK(Catalog({{one.lesson.root}, false}).lessons().at(0).id == first.id);
    CHECK(!one.lesson.has_variants());
    CHECK_CONTAINS(text_of(one.lesson.original()), "kOffset = " + offset + ";");
    CHECK_CONTAINS(text_of(one.lesson.folder() / "README.md"), "adds " + offset + ",");
    CHECK_CONTAINS(text_of(one.lesson.folder() / "README.md"), "\n> The last numbers are unchanged.\n\nA launch");
    CHECK(one.lesson.hints.at(2) == "Round up.");
    CHECK(one.lesson.bug.findings.empty());
    CHECK(with_other_bug("zh-CN").lesson.symptom == "最后几个数没有变。");
    CHECK_THROWS(make_variant(first, "again", one.lesson.root));
}

TEST_CASE_METHOD(PackWithVariants, "a choice can bring in a number, or pick among texts") {
    support::write_file(first.variants_file(), R"(format = 1
choice = [{ name = "scale", text = ["{} * values[i] +"], public = ["values[i] +"], from = 3, to = 3 },
          { name = "sign", options = [["kOffset;"], ["-kOffset;"]] }])");
    std::set<std::string> statements;
    for (int key = 0; key < 30; ++key) {
        const std::string program = text_of(variant(std::to_string(key)).lesson.solution());
        const std::size_t start = program.find("values[i] * ");
        statements.insert(program.substr(start, program.find(';', start) - start));
    }
    CHECK(statements == std::set<std::string>{"values[i] * 3 * values[i] + kOffset", "values[i] * values[i] + -kOffset",
                                              "values[i] * 3 * values[i] + -kOffset"});
}

TEST_CASE_METHOD(PackWithVariants, "sound variants are proved") { CHECK(failed_proofs().empty()); }

TEST_CASE_METHOD(PackWithVariants, "a choice that changes no answer is found") {
    edit(first.variants_file(), R"("kOffset = {};", )", "");
    const std::string faults = failed_proofs();
    CHECK_CONTAINS(faults, "the public solution: must compile and be refused");
    CHECK_CONTAINS(faults, "the solution of offset=");
}

TEST_CASE_METHOD(PackWithVariants, "a faulty recipe is refused with its cause") {
    SECTION("a stale text") {
        edit(first.folder() / "README.md", "adds 7", "adds seven");
        CHECK_CONTAINS(failed_proofs(), "replaces `adds 7`, which no file has");
    }
    SECTION("a stale edit") {
        edit(first.original(), "i <= n", "n >= i");
        CHECK_CONTAINS(refusal(), "must stand exactly once");
    }
    SECTION("a misspelt field") {
        edit(first.variants_file(), "public", "publik");
        CHECK_CONTAINS(refusal(), "variants.toml:6: `choice[0].publik` is not a field. Did you mean `public`?");
    }
    SECTION("only the public value") {
        edit(first.variants_file(), "from = 1\nto = 500", "from = 7\nto = 7");
        CHECK_CONTAINS(refusal(), "needs a value besides the public one");
    }
}

TEST_CASE("every problem, capstone and mystery of ours has thousands of tasks") {
    const Catalog catalog;
    for (const Lesson& lesson : catalog.lessons()) {
        if (!lesson.is_problem() && lesson.chapter != "capstones" && lesson.chapter != "mysteries") continue;
        CAPTURE(lesson.id);
        const VariantCount count = count_variants(lesson);
        CHECK(count.tasks >= 2000);
        CHECK((lesson.is_problem() || count.variants > count.tasks));
    }
}

}  // namespace
}  // namespace clinic::workbook
