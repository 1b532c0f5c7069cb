#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "clinic/report/text.hpp"

namespace clinic::cli {

/// Markdown for a terminal: wrapped to the style's width, with the addresses of links at the end.
/// Relative links start from `folder`.
std::string render_markdown(std::string_view markdown, const report::TextStyle& style,
                            const std::filesystem::path& folder = {});

/// The same for a file, or for its translation. Empty when there is no such file.
std::string render_page(const std::filesystem::path& file, std::string_view language, const report::TextStyle& style);

}  // namespace clinic::cli
