#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

namespace clinic::workbook {

/// The file was written by a later version, so it must be neither guessed at nor replaced.
struct NewerFormat : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads typed fields by dotted name. Every fault throws std::runtime_error with the file, the line and the field.
class TomlFile {
public:
    static constexpr int kFormat = 1;  ///< The newest format that we read, and the one that we write.

    /// Reads and parses the file.
    explicit TomlFile(std::filesystem::path path);

    /// All of it, for fields that need more than these functions.
    const toml::table& table() const { return table_; }
    /// Whether the field is there.
    bool has(std::string_view field) const { return static_cast<bool>(table_.at_path(field)); }
    /// A string that must be there.
    std::string text(std::string_view field) const;
    /// Empty when the field is absent.
    std::vector<std::string> texts(std::string_view field) const;
    /// A boolean that may be left out.
    bool flag(std::string_view field, bool otherwise = false) const;

    /// Refuses a file whose `format` is not one that we read.
    void require_format() const;
    /// A misspelt field would otherwise be ignored in silence.
    void allow_only(const std::vector<std::string>& fields, const std::string& section = "") const;
    /// Throws, naming the file and the field.
    [[noreturn]] void fail(std::string_view field, std::string_view complaint) const;

private:
    std::filesystem::path path_;
    toml::table table_;
};

/// Writes a table as a TOML file.
void write_toml(const std::filesystem::path& path, toml::table table);

}  // namespace clinic::workbook
