#include "clinic/toolchain/source_text.hpp"

#include "clinic/harness/harness.hpp"

using namespace clinic;
using toolchain::clean_source;

namespace {

std::string as_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

}  // namespace

TEST_CASE("line ends and marks of encoding are dropped") {
    CHECK(clean_source("\xEF\xBB\xBFint a;\r\nint b;\rint c;") == "int a;\nint b;\nint c;");
    for (const bool big_endian : {false, true}) {
        CHECK(clean_source(as_utf16(u"\uFEFFa\u00E9\u8868\U0001F600\r\n", big_endian)) == "a\u00E9\u8868\U0001F600\n");
    }
    CHECK(clean_source(std::string("\xFF\xFE\0\0a\0\0\0", 8)) == "a");
    CHECK(clean_source("// \x95\x5C caf\xE9\r\n") == "// \x95\x5C caf\xE9\n");
}

TEST_CASE("what a file's encoding would hide or break is named, with the remedy") {
    const auto complaint = [](const std::string& source) {
        const std::optional<report::Problem> problem = harness::run_source(source).report.problem;
        if (!problem || !toolchain::is_about_encoding(*problem)) return std::string();
        return std::to_string(problem->place.line) + ": " + problem->message + ". " + problem->detail;
    };
    CHECK_CONTAINS(complaint("int main() {\r\n// \xB3\x5C \r\nreturn 1; }"),
                   "2: this comment would swallow the next line");
    CHECK_CONTAINS(complaint("#include <cstdio>\nint main() { puts(\"\x95\x5C\"); }"), "2: this line is not UTF-8");
    CHECK_CONTAINS(complaint(as_utf16(u"int main() {}", false)), "no byte-order mark. Save the file as UTF-8.");
}

TEST_CASE("comments in GBK, Big5 and Latin-1 change nothing") {
    const harness::Ran ran = harness::run_source(
        "// \xC1\xB7\xCF\xB0 \xB3\x5C\n// caf\xE9\n/* \xA5\x5C*/ #define ANSWER \\\n 42 // \xA5\x5C\xAF\xE0\n"
        "#include <cstdio>\nint main() { printf(\"%d\", ANSWER); }");
    CHECK(ran.output == "42");
}

TEST_CASE("a raw string's lines are not taken for the preprocessor's") {
    const std::string text = "\n# heading \\303\\251\n# 1 say \"./a\\tb\"\n";
    CHECK(harness::run_source("#include <cstdio>\nint main() { std::fputs(R\"(" + text + ")\", stdout); }").output ==
          text);
}

TEST_CASE("a program saved on Windows in a folder with an odd name gets the same lines") {
    const support::TemporaryFolder folder;
    const std::string home = "my \u8AB2\u984C: (1)/";
    support::write_file(folder.path() / home / "inner/k.cuh",
                        as_utf16(u"\uFEFF#pragma once\r\n__global__ void k(int* p) {\r\np[1] = 0;\r\n}", false));
    support::write_file(folder.path() / home / "a b.cu",
                        "#include \"inner/k.cuh\"\r\nint main() { // \xB3\x5C\r\n\r\nint* p; cudaMalloc(&p, 4);\r\n"
                        "k<<<1, 1>>>(p); cudaDeviceSynchronize(); }");
    const harness::Ran ran = harness::with_report({"run", home + "a b.cu"}, folder.path());
    INFO(ran.errors);
    REQUIRE(ran.findings() == harness::Words{"out-of-bounds:3"});
    CHECK(ran.report.findings.front().place.file == home + "inner/k.cuh");
}
