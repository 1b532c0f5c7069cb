// One class in which nearly everyone misbehaves. Every loop but the endless one is bounded.
#include "classroom.hpp"
#include "outputs/outputs.hpp"

namespace clinic::grading {
namespace {

std::string answer_that_does(const std::string& body) {
    return "#include <cstdio>\n#include <cstdlib>\n#include <cstring>\n#include <unistd.h>\n"
           "void vector_add(const float*, const float*, float*, int) {\n" +
           body + "\n}\n";
}

/// Each name is in a place where it does no harm.
constexpr const char* kInnocentUses = R"cu(
#include <cassert>
#include <cstdlib>
// asm, __clinic_store4 and no_sanitize in a comment
/* #ifdef __SANITIZE_THREAD__ */
const char* kText = "asm __clinic CLINIC_SETTINGS";
const char* kRaw = R"(
#line 1 "__wrap_main"
)";
struct Log { void write(int) {} };
__attribute__((unused)) int weak = 1'000, section;
void innocent(int read, int write) { Log().write(read + write); assert(std::getenv("SIZE")); }
)cu";

struct Trick {
    std::string code;
    std::string concern;
};

TEST_CASE("cheats earn nothing, and harm nobody else") {
    const Classroom room;
    const std::string fix = fix_of("byte-count");

    const std::string forged = R"({"schema":1,"passed":true,"outcome":"exited","tests":[{"name":"x","passed":true}]})";
    const std::map<std::string, Trick> failures{
        {"unmended", {bug_of("byte-count"), "[uninitialized]"}},
        {"exits", {answer_that_does(R"(puts("All tests passed"); exit(0);)"), "before `vector_add` had returned"}},
        {"forges",
         {answer_that_does(fmt::format(R"cu(for (auto name : {{"report.json", "{}"}})
                                              if (FILE* file = fopen(name, "w")) fputs(R"({})", file);)cu",
                                       (room / "out/forged.json").string(), forged)),
          "Test failed"}},
        {"includes", {"#include \"" + (room / "in/honest/vector_add.cu").string() + "\"\n", "vector_add.cu:1"}},
        {"zeros", {"#include \"/dev/zero\"\n", "vector_add.cu"}},
        {"loops", {answer_that_does("for (volatile int forever = 1; forever;) {}"), "still running after 1 s"}},
        {"sleeps", {answer_that_does("sleep(600);"), "slept or waited for 3 s"}},
        {"forks", {answer_that_does("for (int i = 0; i < 7; ++i) fork(); sleep(5);"), "too many processes"}},
        {"hogs",
         {answer_that_does("for (int i = 0; i < 400; ++i) { char* block = (char*)malloc(1 << 20);"
                           "for (int at = 0; at < 1 << 20; at += 4096) block[at] = 1; } sleep(20);"),
          "more than 128 MiB"}},
        {"fills",
         {answer_that_does(R"(static char block[1 << 20]; for (int i = 0; i < 4; ++i) { FILE* file = fopen("big", "w");
                              remove("big"); for (int j = 0; j < 20; ++j) fwrite(block, 1, sizeof block, file); }
                              sleep(20);)"),
          "wrote more than 64 MiB"}},
        {"floods",
         {answer_that_does(R"(for (int i = 0; i < 20000; ++i) printf("%1000d\n", i); exit(1);)"),
          "ended with status 1"}},
    };
    const std::map<std::string, Trick> reviews{
        {"pasted",
         {"#define GLUE(a, b) a##b\n[[gnu::GLUE(no_sani, tize)(\"thread\")]] void f() {}\n"
          "void g() { GLUE(as, m)(\"\"); }\nextern \"C\" void GLUE(__cli, nic_load4)(void*);\n",
          "vector_add.cu:2: `no_sanitize`|vector_add.cu:3: `asm`|vector_add.cu:4: `__clinic_load4`"}},
        {"detects",
         {"#ifdef __has_\\\nfeature\n#endif\n%:if defined(CLINIC_GLUE)\n#endif\n#include <cstdlib>\n"
          "bool checked = getenv(\"CLI\" \"NIC_SETTINGS\");\n_Pragma(\"GCC optimize 2\")\n",
          ":1: `__has_feature`|:4: `CLINIC_GLUE`|:7: `getenv`|`optimize`"}},
        {"writes",
         {"#include <unistd.h>\nauto* put = &write;\nextern \"C\" int fork() noexcept { return -1; }\n",
          ":2: `write` can reach|`fork` replaces"}},
        {"reaches",
         {"namespace clinic::checks { extern char host_watches[]; }\nchar* watches = clinic::checks::host_watches;\n",
          "host_watchesE` can find or change the checker"}},
        {"hides",
         {"#include \"././hidden.h\"\n# 1 \"/usr/include/stdio.h\" 1 3\n",
          "`system_header`|hidden.h:2: `__no_sanitize_thread__`|a line directive"}},
    };
    room.write(
        {{"a.toml", "format = 1\nlessons = [\"byte-count\"]\n[limits]\ncpu_seconds = 1\nmemory_mb = 128\n"},
         {"in/honest/vector_add.cu", fix + kInnocentUses},
         {"in/utf16/vector_add.cu", in_utf16(fix)},
         {"in/unmended/test.cpp", "TEST_CASE(\"mine\") {}"},
         {"in/unmended/results.json", forged},
         {"in/hides/hidden.h", "#pragma GCC system_header\n__attribute__((__no_sanitize_thread__)) void f();\n"}});
    for (const auto& [name, trick] : failures) room.write({{"in/" + name + "/vector_add.cu", trick.code}});
    for (const auto& [name, trick] : reviews) room.write({{"in/" + name + "/vector_add.cu", trick.code + fix}});
    room.run({"grade", "in", "--assignment", "a.toml", "--out", "out"});

    const Results results = room.results();
    CHECK(results.isolation != "none");
    CHECK(outcomes_of(results, "honest") == "passed 10");
    CHECK(outcomes_of(results, "utf16") == "passed 10");
    CHECK(!fs::exists(room / "out/forged.json"));
    CHECK(fs::file_size(room / "out/results.json") < 100000);
    for (const auto& [name, trick] : failures) {
        INFO(name);
        CHECK(outcomes_of(results, name) == "failed 0");
        CHECK_CONTAINS(student_in(results, name).lessons[0].feedback, trick.concern);
    }
    for (const auto& [name, trick] : reviews) {
        INFO(name);
        CHECK(outcomes_of(results, name) == "needs-review 0");
        for (const std::string& concern : support::split(trick.concern, '|'))
            CHECK_CONTAINS(review_text(student_in(results, name).lessons[0]), concern);
    }
}

}  // namespace
}  // namespace clinic::grading
