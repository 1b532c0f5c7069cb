/// @file
/// Markdown to HTML. Doxygen's own dialect reads some punctuation as commands, and names headings differently from
/// GitHub. So the site and the server use the terminal's parser, md4c, and one text reads the same everywhere.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace clinic::site {

/// Where a relative link or a picture points.
struct Link {
    std::string path;    ///< Empty for the same page.
    std::string anchor;  ///< The id of a heading. Empty for the top of the page.
};

/// Splits an address at its anchor, and undoes its percent codes.
Link parse_link(std::string_view address);

/// How a page is fitted into the place where it is shown.
struct Rendering {
    /// Gives the address that replaces a relative one. Without it, addresses stay as they are.
    std::function<std::string(const Link&)> address_of;
    /// Leaves only the id of the page's first heading, for a page whose title is shown apart.
    bool without_title = false;
};

/// Headings get the ids that GitHub gives them. HTML in the Markdown is shown as text.
std::string markdown_to_html(std::string_view markdown, const Rendering& rendering = {});

}  // namespace clinic::site
