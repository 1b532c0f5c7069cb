#pragma once

#include <map>
#include <string>

namespace clinic::workbook {

/// What a workspace needs besides its lessons, by path: its README, and the settings of clangd and VS Code.
std::map<std::string, std::string> editor_files();

}  // namespace clinic::workbook
