// What a workspace keeps in its .clinic folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "clinic/workbook/workspace.hpp"

namespace clinic::workbook {

inline constexpr const char* kStateFolder = ".clinic";

struct Inventory {
    Sources sources;
    /// The fingerprint of each file as we wrote it, by its path in the workspace. One that still matches is unedited.
    std::map<std::string, std::string> shipped;
};

/// A damaged file is set aside and reported, and the result is empty.
Progress read_progress(const std::filesystem::path& root, const Workspace::Notify& notify);
Inventory read_inventory(const std::filesystem::path& root, const Workspace::Notify& notify);

void write_progress(const std::filesystem::path& root, const Progress& progress);
void write_inventory(const std::filesystem::path& root, const Inventory& inventory);

}  // namespace clinic::workbook
