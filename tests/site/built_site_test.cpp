#include "links.hpp"

namespace clinic::harness {
namespace {

TEST_CASE("The site builds with no warning and no broken link") {
    const std::filesystem::path doxyfile = built_program("clinic-site").parent_path().parent_path() / "Doxyfile";
    if (!harness::needs(std::filesystem::exists(doxyfile), "doxygen and doxygen-awesome-css")) return;
    const support::TemporaryFolder folder;
    const support::ProcessResult built =
        support::run_process({{"sh", "-c", R"(cd "$1" && "$2" "$3" . && doxygen "$4")", "sh", folder.path(),
                               built_program("clinic-site"), source_path(), doxyfile}});
    CAPTURE(built.errors);
    CHECK(built.errors.empty());
    REQUIRE(built.exit_code == 0);

    Pages pages;
    read_pages(folder.path() / "site", ".html", pages);
    const std::string broken = broken_links(pages);
    INFO(broken);
    CHECK(broken.empty());
    const auto page = [&](const std::string& name) { return pages[folder.path() / "site" / (name + ".html")]; };
    CHECK_CONTAINS(page("index"), "files/docs/pictures/serve-lesson.png");
    CHECK_CONTAINS(page("symptoms"), "<a href=\"lessons-copies-byte-count.html\">Only the first sums are right</a>");
    CHECK_CONTAINS(page("docs-findings-race"), "__syncthreads");
    CHECK_CONTAINS(page("lessons-copies-byte-count-zh-cn"), "模型翻译");
    CHECK_CONTAINS(page("annotated"), "BufferPicture");

    const std::string lesson = page("lessons-copies-byte-count");
    const std::size_t solution = lesson.find("<details id=\"solution\">");
    REQUIRE(solution != std::string::npos);
    CHECK(lesson.find("<ins>") > solution);
    CHECK_CONTAINS(lesson.substr(solution), "Why it broke");
}

}  // namespace
}  // namespace clinic::harness
