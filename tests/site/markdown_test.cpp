#include "links.hpp"

namespace clinic::harness {
namespace {

TEST_CASE("Headings get GitHub's ids") {
    const std::string html = site::markdown_to_html("# `run --json`, & more\n## Twice\n## Twice\n");
    CHECK_CONTAINS(html, "<h1 id=\"run---json--more\">");
    CHECK_CONTAINS(html, "<h2 id=\"twice-1\">");
}

TEST_CASE("Links are rewritten, and HTML in a page stays text") {
    const site::Rendering rendering{[](const site::Link& link) { return link.path + "&" + link.anchor; }, true};
    CHECK(site::markdown_to_html("# T\n[a](b%20c.md#d) <b> ![e](f.png) `href=\"g\"`", rendering) ==
          "<span id=\"t\"></span>\n<p><a href=\"b c.md&amp;d\">a</a> &lt;b&gt; <img src=\"f.png&amp;\" alt=\"e\"/> "
          "<code>href=\"g\"</code></p>\n");
}

TEST_CASE("A missing file or heading is a broken link") {
    const std::string markdown = "# Top\n[a](#top) [b](#gone) [c](gone.md) [d](https://example.com) `[e](code.md)`";
    CHECK(broken_links({{"/none/a.md", site::markdown_to_html(markdown)}}) ==
          "/none/a.md: #gone\n/none/a.md: gone.md#\n");
}

TEST_CASE("Every link in the Markdown leads somewhere") {
    Pages pages;
    for (const std::filesystem::path& file : files_in(source_path(), ".md")) {
        pages[file.lexically_normal()] = site::markdown_to_html(support::read_file(file).value());
    }
    for (const char* folder : {"docs", "lessons", "solutions", "bench", "tests"}) {
        read_pages(source_path(folder), ".md", pages);
    }
    CHECK(pages.size() > 100);
    const std::string broken = broken_links(pages);
    INFO(broken);
    CHECK(broken.empty());
}

}  // namespace
}  // namespace clinic::harness
