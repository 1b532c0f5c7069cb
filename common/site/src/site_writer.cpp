#include "site_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "clinic/site/markdown.hpp"
#include "clinic/support/files.hpp"
#include "clinic/workbook/lesson.hpp"

namespace clinic::site {

SiteWriter::SiteWriter(fs::path checkout, fs::path folder)
    : checkout_(std::move(checkout)), folder_(std::move(folder)) {
    for (const char* part : {"pages", "site"}) fs::remove_all(folder_ / part);
}

std::string SiteWriter::page_of(const fs::path& file) {
    if (file == "README.md") return "index";
    std::string name;
    for (const fs::path& part : file.parent_path() / file.stem()) {
        std::string word = part == "solutions" ? "lessons" : workbook::without_number(part);
        if (word.starts_with("README")) word.erase(0, std::string_view("README.").size());
        if (!word.empty()) name += (name.empty() ? "" : "-") + word;
    }
    std::transform(name.begin(), name.end(), name.begin(),
                   [](unsigned char letter) { return std::isalnum(letter) != 0 ? std::tolower(letter) : '-'; });
    return name;
}

std::string SiteWriter::text_of(const fs::path& file) const {
    const auto text = support::read_file(checkout_ / file);
    if (!text) throw std::runtime_error(fmt::format("cannot read {}.", (checkout_ / file).string()));
    return *text;
}

std::string SiteWriter::title_of(const fs::path& file) const {
    const std::string text = text_of(file);
    return text.starts_with("# ") ? text.substr(2, text.find('\n') - 2) : file.stem().string();
}

Markup SiteWriter::body_of(const fs::path& file) const {
    const auto in_site = [&](const Link& link) {
        return address_of(link.path.empty() ? file : (file.parent_path() / link.path).lexically_normal(), link.anchor);
    };
    // Doxygen shows the title itself.
    return Markup::trusted(markdown_to_html(text_of(file), {.address_of = in_site, .without_title = true}));
}

std::string SiteWriter::address_of(const fs::path& target, const std::string& anchor) const {
    if (fs::is_directory(checkout_ / target)) return address_of(target / "README.md", anchor);
    if (target.extension() == ".md") {
        const std::string place = anchor.empty() && *target.begin() == "solutions" ? "solution" : anchor;
        return page_of(target) + ".html" + (place.empty() ? "" : "#" + place);
    }
    // A missing file is left for the test of the links to name.
    const fs::path copy = "files" / target;
    if (*target.begin() != ".." && fs::exists(checkout_ / target)) {
        support::write_file(folder_ / "site" / copy, text_of(target));
    }
    return copy;
}

void SiteWriter::start_page(const std::string& name, std::string_view title) {
    std::string escaped;
    for (const char letter : title) {
        if (std::string_view("\\@&$#<>%\"").find(letter) != std::string_view::npos) escaped += '\\';
        if (letter != '`') escaped += letter;
    }
    if (!commands_.empty()) commands_ += "*/\n";
    commands_ += fmt::format("/** {} {}\n", name == "index" ? "\\mainpage" : "\\page " + name, escaped);
}

std::string SiteWriter::store(std::string_view content, std::string_view extension) {
    std::string name = fmt::format("{}.{}", ++pieces_, extension);
    support::write_file(folder_ / "pages" / name, content);
    return name;
}

void SiteWriter::add_html(const Markup& html) {
    commands_ += fmt::format("\n\\htmlinclude[block] {}\n", store(html.str(), "html"));
}

void SiteWriter::add_program(const fs::path& file) {
    commands_ += fmt::format("\n\\include{{lineno}} {}\n", store(text_of(file), "cpp"));
}

void SiteWriter::add_subpage(const std::string& name) { commands_ += fmt::format("- \\subpage {}\n", name); }

void SiteWriter::finish() { support::write_file(folder_ / "pages/pages.dox", commands_ + "*/\n"); }

}  // namespace clinic::site
