// Collects pages as Doxygen commands and pieces of HTML, and points their links at the site.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "clinic/report/markup.hpp"

namespace clinic::site {

namespace fs = std::filesystem;
using report::Markup;

/// Paths are relative to the checkout.
class SiteWriter {
public:
    SiteWriter(fs::path checkout, fs::path folder);

    const fs::path& checkout() const { return checkout_; }
    /// The name of the page that shows a Markdown file. A solution is on its lesson's page.
    static std::string page_of(const fs::path& file);
    /// The file's first heading.
    std::string title_of(const fs::path& file) const;
    /// The rest of the file, as HTML.
    Markup body_of(const fs::path& file) const;

    void start_page(const std::string& name, std::string_view title);
    void add_html(const Markup& html);
    void add_program(const fs::path& file);
    /// Lists a page here, and puts it below this one in the site's tree.
    void add_subpage(const std::string& name);
    void finish();

private:
    std::string text_of(const fs::path& file) const;
    std::string store(std::string_view content, std::string_view extension);
    std::string address_of(const fs::path& target, const std::string& anchor) const;

    fs::path checkout_;
    fs::path folder_;
    std::string commands_;
    int pieces_ = 0;
};

}  // namespace clinic::site
