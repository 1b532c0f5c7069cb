#pragma once

#include <map>

#include "clinic/harness/harness.hpp"
#include "clinic/site/markdown.hpp"
#include "clinic/support/words.hpp"

namespace clinic::harness {

/// The HTML of each page, by its absolute path.
using Pages = std::map<std::filesystem::path, std::string>;

/// Adds the pages below a folder. Markdown is rendered.
inline void read_pages(const std::filesystem::path& folder, std::string_view extension, Pages& pages) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.path().extension() != extension) continue;
        const std::string text = support::read_file(entry.path()).value();
        pages[entry.path().lexically_normal()] = extension == ".md" ? site::markdown_to_html(text) : text;
    }
}

/// The relative addresses in a page's `href` and `src` attributes.
inline std::vector<site::Link> links_in(std::string_view html) {
    std::vector<site::Link> links;
    for (const std::string_view opening : {" href=\"", " src=\""}) {
        for (std::size_t at = html.find(opening); at != std::string_view::npos; at = html.find(opening, at + 1)) {
            const std::string_view address = support::between(html.substr(at), "\"", "\"");
            if (!contains(address, ":")) links.push_back(site::parse_link(address));
        }
    }
    return links;
}

/// One line for each relative link whose file or anchor is missing.
inline std::string broken_links(const Pages& pages) {
    std::string broken;
    for (const auto& page : pages) {
        for (const site::Link& link : links_in(page.second)) {
            const auto target =
                link.path.empty() ? page.first : (page.first.parent_path() / link.path).lexically_normal();
            const auto known = pages.find(target);
            const bool is_whole = known == pages.end()
                                      ? std::filesystem::exists(target)
                                      : link.anchor.empty() || contains(known->second, "id=\"" + link.anchor + '"') ||
                                            contains(known->second, "name=\"" + link.anchor + '"');
            if (!is_whole) broken += page.first.string() + ": " + link.path + "#" + link.anchor + "\n";
        }
    }
    return broken;
}

}  // namespace clinic::harness
