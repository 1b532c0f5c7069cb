#include "lesson_pages.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>
#include <utility>

#include "clinic/report/html.hpp"
#include "clinic/site/markdown.hpp"
#include "clinic/support/process.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::site {
namespace {

using report::escape_html;
using workbook::Lesson;

std::vector<Lesson> lessons_in(const SiteWriter& site, const std::string& language) {
    const workbook::Catalog catalog({{site.checkout()}, false}, language);
    if (!catalog.broken().empty()) throw std::runtime_error(catalog.broken().front().message);
    return catalog.lessons();
}

/// The README of a folder of the checkout: the translation if there is one.
fs::path readme_in(const SiteWriter& site, const fs::path& folder, const std::string& language = "") {
    return folder / workbook::translated(site.checkout() / folder / "README.md", language).filename();
}

std::string folded(std::string_view id, std::string_view summary, std::string_view html) {
    return fmt::format("<details id=\"{}\"><summary>{}</summary>\n{}</details>\n", id, summary, html);
}

std::string fix_of(const Lesson& lesson) {
    const support::ProcessResult diff = support::run_process({{"diff", "-u", lesson.original(), lesson.solution()}});
    if (diff.exit_code != 1)
        throw std::runtime_error(fmt::format("`{}` has no fix to show. {}", lesson.id, diff.errors));
    std::istringstream lines(diff.output.substr(diff.output.find("\n@@") + 1));
    std::string html;
    for (std::string line; std::getline(lines, line);) {
        const char* tag = line.starts_with('+') ? "ins" : line.starts_with('-') ? "del" : "span";
        html += fmt::format("<{0}>{1}</{0}>\n", tag, escape_html(line));
    }
    return "<pre>" + html + "</pre>\n";
}

void add_lesson(SiteWriter& site, const Lesson& lesson, const fs::path& readme, const std::string& language) {
    site.start_page(SiteWriter::page_of(readme), lesson.title);
    site.add_html(site.body_of(readme) + fmt::format("<h2><code>{}</code></h2>\n", escape_html(lesson.file)));
    site.add_program("lessons" / lesson.place / lesson.file);
    std::string html;
    for (std::size_t number = 1; number <= lesson.hints.size(); ++number) {
        html += folded(fmt::format("hint-{}", number), fmt::format("Hint {}", number),
                       markdown_to_html(lesson.hints[number - 1]));
    }
    site.add_html(html + folded("solution", "Solution",
                                fix_of(lesson) + site.body_of(readme_in(site, "solutions" / lesson.place, language))));
}

/// Adds the chapters below the page that was last started. In another language, only what is translated.
void add_chapters(SiteWriter& site, const std::string& language) {
    const auto is_shown = [&](const fs::path& readme) { return language.empty() || readme.filename() != "README.md"; };
    std::vector<fs::path> primers;
    for (const fs::path& chapter : workbook::folders_in(site.checkout() / "lessons")) {
        const fs::path primer = readme_in(site, "lessons" / chapter.filename(), language);
        if (is_shown(primer)) primers.push_back(primer);
    }
    for (const fs::path& primer : primers) site.add_subpage(SiteWriter::page_of(primer));

    const std::vector<Lesson> lessons = lessons_in(site, language);
    for (const fs::path& primer : primers) {
        site.start_page(SiteWriter::page_of(primer), site.title_of(primer));
        site.add_html(site.body_of(primer) + "<hr>\n");
        std::vector<std::pair<const Lesson*, fs::path>> shown;
        for (const Lesson& lesson : lessons) {
            const fs::path readme = readme_in(site, "lessons" / lesson.place, language);
            if ("lessons" / lesson.place.parent_path() != primer.parent_path() || !is_shown(readme)) continue;
            shown.emplace_back(&lesson, readme);
            site.add_subpage(SiteWriter::page_of(readme));
        }
        for (const auto& [lesson, readme] : shown) add_lesson(site, *lesson, readme, language);
    }
}

void add_symptoms(SiteWriter& site) {
    std::string html = "<p>Find what your own program does. The lesson beside it has a bug that does the same.</p>\n";
    html += "<table><tr><th>What you see</th><th>Lesson</th><th>What the checker finds</th></tr>\n";
    std::string chapter;
    for (const Lesson& lesson : lessons_in(site, "")) {
        if (lesson.is_problem()) continue;
        if (std::exchange(chapter, lesson.chapter) != lesson.chapter) {
            html += fmt::format("<tr><th colspan=\"3\">{}</th></tr>\n",
                                escape_html(site.title_of(readme_in(site, "lessons" / lesson.place.parent_path()))));
        }
        std::string findings;
        for (const report::Kind kind : lesson.bug.findings) {
            const std::string page = SiteWriter::page_of(fmt::format("docs/findings/{}.md", slug(kind)));
            findings += fmt::format(R"({}<a href="{}.html">{}</a>)", findings.empty() ? "" : ", ", page, slug(kind));
        }
        html += fmt::format("<tr><td>{}</td><td><a href=\"{}.html\">{}</a></td><td>{}</td></tr>\n",
                            markdown_to_html(lesson.symptom),
                            SiteWriter::page_of(readme_in(site, "lessons" / lesson.place)), escape_html(lesson.title),
                            findings.empty() ? "Nothing; a test fails" : findings);
    }
    site.start_page("symptoms", "From symptom to lesson");
    site.add_html(html + "</table>\n");
}

}  // namespace

void add_lessons(SiteWriter& site) {
    site.start_page("lessons", "Lessons");
    add_chapters(site, "");
    add_symptoms(site);
}

void add_translations(SiteWriter& site) {
    std::set<std::string> languages;
    for (const auto& entry : fs::recursive_directory_iterator(site.checkout() / "lessons")) {
        const fs::path stem = entry.path().stem();
        if (stem.stem() == "README" && stem.has_extension()) languages.insert(stem.extension().string().substr(1));
    }
    for (const std::string& language : languages) {
        site.start_page(SiteWriter::page_of(fmt::format("lessons/README.{}.md", language)), "Lessons in " + language);
        add_chapters(site, language);
    }
}

}  // namespace clinic::site
