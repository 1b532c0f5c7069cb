// Folders and archives as one list of files. Nothing is unpacked to disk, so no name in an archive can do harm.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace clinic::grading {

struct Entry {
    std::string path;  ///< Valid text. What an archive holds lies below it, as in alice/work.zip/sum.cu.
    bool is_folder = false;
    std::string content;
    std::string refusal;            ///< Why it was not read.
    bool has_foreign_name = false;  ///< Its path was not UTF-8.
};

/// Sorted by path, without the litter of operating systems and of git. Only files whose names are `wanted` get their
/// content. Throws std::runtime_error when `source` itself cannot be read. `name_encoding` is iconv's name for that of
/// the paths which are not UTF-8.
std::vector<Entry> read_entries(const std::filesystem::path& source, const std::filesystem::path& left_out,
                                const std::function<bool(const std::string&)>& wanted,
                                const std::string& name_encoding = "");

/// "work" for "work.tar.gz". Empty unless the name is an archive's.
std::string archive_stem(const std::string& name);

/// Contents by path. A file that starts with #! is made executable.
using FileSet = std::map<std::string, std::string>;

void write_zip(const std::filesystem::path& path, const FileSet& files);
/// A zip if the name ends in .zip, else a folder, which must be new or empty.
void write_file_set(const std::filesystem::path& destination, const FileSet& files);
/// Adds the regular files below a folder. Links are left out.
void add_folder(FileSet& files, const std::filesystem::path& folder, const std::string& prefix);

}  // namespace clinic::grading
