#include "pages.hpp"

namespace clinic::harness {
namespace {

std::string seen_in_chromium(const std::string& page, bool dark) {
    const support::TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "page.html";
    const std::string script = support::read_file(source_path("tests/pictures/in_browser.js")).value();
    support::write_file(file, page + "<script>" + script + "</script>");
    return support::run_process(
               {{source_path("docs/pictures/headless-chromium"), "--window-size=500,800",
                 dark ? "--blink-settings=preferredColorScheme=0" : "--blink-settings=preferredColorScheme=1",
                 "--dump-dom", "file://" + file.string()}})
        .output;
}

TEST_CASE("In Chromium, cells are selected by mouse and keyboard, in both themes") {
    if (!harness::needs_program("chromium")) return;
    report::Report report = report_full_of("\" onclick=\"x\"><img src=x></script><img src=x>");
    report::BufferPicture strip = short_copy();
    strip.bytes = 400;
    report.findings.front().buffer = strip;
    const std::string page =
        report::to_html(report, [](const report::Place& place) { return "text of " + place.file; });

    const bool dark = GENERATE(false, true);
    const std::string seen = seen_in_chromium(page, dark);
    CHECK_CONTAINS(seen, "at first=element 2: 2 bytes copied");
    CHECK_CONTAINS(seen, "clicked=element 0: copied by cudaMemcpy at line 3a.cu:3 text of a.cu;");
    CHECK_CONTAINS(seen, "ArrowRight=element 1:");
    CHECK_CONTAINS(seen, "ArrowDown=element 33: never written;");
    CHECK_CONTAINS(seen, "ArrowUp=element 1:");
    CHECK_CONTAINS(seen, "End=element 99: never written;\nArrowRight=element 99:");
    CHECK_CONTAINS(seen, "selected=1;");
    CHECK_CONTAINS(seen, "marks=\"c\",\"?\";");
    CHECK_CONTAINS(seen, dark ? "background=rgb(18, 21, 26);" : "background=rgb(255, 255, 255);");
    CHECK_CONTAINS(seen, "injected=0;");
    CHECK_CONTAINS(seen, "too wide=false;");
}

}  // namespace
}  // namespace clinic::harness
