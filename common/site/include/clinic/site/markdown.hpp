// Doxygen's own dialect reads `@`, `\` and `#` as commands and names headings differently from GitHub. So the site
// uses the terminal's parser, and one text reads the same in all three.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace clinic::site {

/// Headings get the ids that GitHub gives them.
std::string markdown_to_html(std::string_view markdown);

/// A relative link.
struct Link {
    std::string path;    ///< Empty for the same page.
    std::string anchor;  ///< Without its `#`.
};

/// Replaces each relative `href` and `src` by what `target` gives for it.
std::string rewrite_links(std::string_view html, const std::function<std::string(const Link&)>& target);

}  // namespace clinic::site
