// Turns the README, the manual and the lessons into Doxygen's input.
#pragma once

#include <filesystem>

namespace clinic::site {

/// Writes `folder`/pages/, which Doxygen reads, and starts `folder`/site/ with the files that the pages link to.
/// Both are replaced. Throws std::runtime_error.
void write_pages(const std::filesystem::path& checkout, const std::filesystem::path& folder);

}  // namespace clinic::site
