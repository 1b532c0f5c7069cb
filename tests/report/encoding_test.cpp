#include "clinic/harness/harness.hpp"
#include "clinic/report/channel.hpp"
#include "clinic/report/json.hpp"
#include "clinic/report/text.hpp"

namespace clinic::report {
namespace {

Finding short_upload() {
    return {.kind = Kind::Uninitialized,
            .place = {"add.cu", 7},
            .message = "the kernel reads element 2",
            .count = 8,
            .who = "thread 2 of block 0",
            .related = {{{"add.cu", 20}, "The only write to it copied 10 bytes"}},
            .buffer =
                BufferPicture{
                    .name = "a", .bytes = 40, .spans = {{0, 10, ByteState::Copied}, {10, 40, ByteState::Unwritten}}},
            .consequences = {{{"add.cu", 9}, "the host reads it"}}};
}

}  // namespace

TEST_CASE("a report survives its JSON") {
    const Report report{.outcome = Outcome::CompileError, .findings = {short_upload()}, .build_seconds = 0.5};
    const std::string json = to_json(report);
    CHECK_CONTAINS(json, R"("outcome": "compile-error")");
    CHECK(!harness::contains(json, "\"tests\""));
    const std::optional<Report> again = report_from_json(json);
    REQUIRE(again);
    CHECK(to_json(*again) == json);
    CHECK(again->findings.at(0).related.size() == 1);
    CHECK(again->findings.at(0).consequences.size() == 1);
}

TEST_CASE("the channel keeps what came before a kill, and skips nonsense") {
    const std::string line = encode_finding_line(short_upload());
    const Observation killed = decode_channel("rubbish\n[1]\n{\"findings\": 3}\n" + line + line.substr(0, 30));
    CHECK(!killed.complete);
    CHECK(killed.findings.size() == 1);

    const Observation whole = decode_channel(line + encode_summary_line({}));
    CHECK(whole.complete);
    CHECK(whole.findings.empty());
}

TEST_CASE("a finding is drawn with its lines and its bytes") {
    CHECK(render(short_upload(),
                 {.source_line = [](const Place& place) { return "line " + std::to_string(place.line); }}) ==
          "add.cu:7: error: the kernel reads element 2 [uninitialized]\n"
          "    7 | line 7\n"
          "  by thread 2 of block 0\n"
          "  The only write to it copied 10 bytes:\n"
          "   20 | line 20\n"
          "  a  [##########..............................]\n"
          "     # written   . never written\n"
          "  Also, at line 9: the host reads it.\n"
          "  More: clinic explain uninitialized\n");
}

TEST_CASE("a user's text cannot steer the terminal") {
    CHECK(printable("a\x1b[2Jb\xc2\x9b"
                    "c\r") == "a?[2Jb?c");
}

TEST_CASE("every kind has its page in the manual") {
    for (const Kind kind : all_kinds()) {
        const auto page = support::read_file(harness::source_path("docs/findings") / (std::string(slug(kind)) + ".md"));
        CHECK(page.value_or("").starts_with("# " + std::string(slug(kind))));
    }
}

}  // namespace clinic::report
