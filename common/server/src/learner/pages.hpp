// The lessons' and the manual's Markdown, as HTML whose links stay inside the page.
#pragma once

#include <filesystem>
#include <string>

namespace clinic::server {

/// Empty when there is no such file. A confined reader gets no link but those to the findings' pages.
std::string render_page(const std::filesystem::path& file, const std::string& language, bool is_confined);

/// `name` is such as "counters" or "findings/race". Throws a Refusal for any other file.
std::string render_manual_page(const std::string& name, const std::string& language, bool is_confined);

/// The text of a page's first heading.
std::string title_of_page(const std::filesystem::path& file, const std::string& language);

}  // namespace clinic::server
