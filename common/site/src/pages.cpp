#include "clinic/site/pages.hpp"

#include <algorithm>
#include <vector>

#include "clinic/support/files.hpp"
#include "lesson_pages.hpp"

namespace clinic::site {
namespace {

/// The Markdown files below these folders: first those that the README links to, in its order.
std::vector<fs::path> documents_in(const SiteWriter& site, std::initializer_list<const char*> folders) {
    std::vector<fs::path> files;
    for (const char* folder : folders) {
        for (const auto& entry : fs::recursive_directory_iterator(site.checkout() / folder)) {
            if (entry.path().extension() == ".md") files.push_back(entry.path().lexically_relative(site.checkout()));
        }
    }
    const std::string readme = support::read_file(site.checkout() / "README.md").value_or("");
    const auto rank = [&](const fs::path& file) { return std::pair(readme.rfind("(" + file.string()), file); };
    std::sort(files.begin(), files.end(), [&](const fs::path& a, const fs::path& b) { return rank(a) < rank(b); });
    return files;
}

/// Moves the files that start with `prefix` out of the list.
std::vector<fs::path> take(std::vector<fs::path>& files, std::string_view prefix) {
    const auto rest = std::stable_partition(files.begin(), files.end(),
                                            [&](const fs::path& file) { return file.string().starts_with(prefix); });
    std::vector<fs::path> taken(files.begin(), rest);
    files.erase(files.begin(), rest);
    return taken;
}

void add_documents(SiteWriter& site, const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        site.start_page(SiteWriter::page_of(file), site.title_of(file));
        site.add_html(site.body_of(file));
    }
}

/// Adds pages below the one that was last started.
void add_children(SiteWriter& site, const std::vector<fs::path>& files) {
    for (const fs::path& file : files) site.add_subpage(SiteWriter::page_of(file));
    add_documents(site, files);
}

}  // namespace

void write_pages(const fs::path& checkout, const fs::path& folder) {
    SiteWriter site(fs::canonical(checkout), folder);
    std::vector<fs::path> documents = documents_in(site, {"docs"});
    add_documents(site, {"README.md"});
    add_documents(site, take(documents, "docs/learning/getting-started.md"));
    add_lessons(site);

    site.start_page(SiteWriter::page_of("docs/findings/README.md"), "Findings");
    for (const fs::path& introduction : take(documents, "docs/findings/README.md"))
        site.add_html(site.body_of(introduction));
    add_children(site, take(documents, "docs/findings/"));

    site.start_page("manual", "Manual");
    documents.insert(documents.end(), {"CONTRIBUTING.md", "CHANGELOG.md"});
    add_children(site, documents);
    site.start_page("measurements", "Benchmarks and test programs");
    add_children(site, documents_in(site, {"bench", "tests/corpus"}));
    add_translations(site);
    site.finish();
}

}  // namespace clinic::site
