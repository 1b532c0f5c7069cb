#include "lesson_pages.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>
#include <utility>

#include "clinic/site/markdown.hpp"
#include "clinic/support/process.hpp"
#include "clinic/workbook/catalog.hpp"

namespace clinic::site {
namespace {

using report::markup;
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

Markup rendered(std::string_view markdown) { return Markup::trusted(markdown_to_html(markdown)); }

Markup folded(std::string_view id, std::string_view summary, const Markup& html) {
    return markup("<details id=\"{}\"><summary>{}</summary>\n{}</details>\n", id, summary, html);
}

Markup fix_of(const Lesson& lesson) {
    const support::ProcessResult diff = support::run_process({{"diff", "-u", lesson.original(), lesson.solution()}});
    if (diff.exit_code != 1)
        throw std::runtime_error(fmt::format("`{}` has no fix to show. {}", lesson.id, diff.errors));
    std::istringstream lines(diff.output.substr(diff.output.find("\n@@") + 1));
    Markup html;
    for (std::string line; std::getline(lines, line);) {
        const char* tag = line.starts_with('+') ? "ins" : line.starts_with('-') ? "del" : "span";
        html += markup("<{0}>{1}</{0}>\n", tag, line);
    }
    return markup("<pre>{}</pre>\n", html);
}

void add_lesson(SiteWriter& site, const Lesson& lesson, const fs::path& readme, const std::string& language) {
    site.start_page(SiteWriter::page_of(readme), lesson.title);
    site.add_html(site.body_of(readme) + markup("<h2><code>{}</code></h2>\n", lesson.file));
    site.add_program("lessons" / lesson.place / lesson.file);
    Markup html;
    for (std::size_t number = 1; number <= lesson.hints.size(); ++number) {
        html +=
            folded(fmt::format("hint-{}", number), fmt::format("Hint {}", number), rendered(lesson.hints[number - 1]));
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
        site.add_html(site.body_of(primer) + markup("<hr>\n"));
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
    Markup html =
        markup("<p>Find what your own program does. The lesson beside it has a bug that does the same.</p>\n");
    html += markup("<table><tr><th>What you see</th><th>Lesson</th><th>What the checker finds</th></tr>\n");
    std::string chapter;
    for (const Lesson& lesson : lessons_in(site, "")) {
        if (lesson.is_problem()) continue;
        if (std::exchange(chapter, lesson.chapter) != lesson.chapter) {
            html += markup("<tr><th colspan=\"3\">{}</th></tr>\n",
                           site.title_of(readme_in(site, "lessons" / lesson.place.parent_path())));
        }
        Markup findings;
        for (const report::Kind kind : lesson.bug.findings) {
            const std::string page = SiteWriter::page_of(fmt::format("docs/findings/{}.md", slug(kind)));
            findings += markup(R"({}<a href="{}.html">{}</a>)", findings.empty() ? "" : ", ", page, slug(kind));
        }
        html += markup("<tr><td>{}</td><td><a href=\"{}.html\">{}</a></td><td>{}</td></tr>\n", rendered(lesson.symptom),
                       SiteWriter::page_of(readme_in(site, "lessons" / lesson.place)), lesson.title,
                       findings.empty() ? markup("Nothing; a test fails") : findings);
    }
    site.start_page("symptoms", "From symptom to lesson");
    site.add_html(html + markup("</table>\n"));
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
