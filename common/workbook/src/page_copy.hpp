#pragma once

#include <filesystem>
#include <string>

namespace clinic::workbook {

/// A stock page of the folder `from`, made fit for the folder `to` of a workspace. Its links to solutions and to the
/// manual, which a workspace lacks, lead back to the originals, and its commands start a checkout's launcher.
std::string page_for_workspace(std::string markdown, const std::filesystem::path& from,
                               const std::filesystem::path& to);

}  // namespace clinic::workbook
