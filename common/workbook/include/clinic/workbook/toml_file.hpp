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
    static constexpr int kFormat = 1;

    explicit TomlFile(std::filesystem::path path);

    const toml::table& table() const { return table_; }
    bool has(std::string_view field) const { return static_cast<bool>(table_.at_path(field)); }
    std::string text(std::string_view field) const;
    /// Empty when the field is absent.
    std::vector<std::string> texts(std::string_view field) const;
    bool flag(std::string_view field, bool otherwise = false) const;

    void require_format() const;
    /// A misspelt field would otherwise be ignored in silence.
    void allow_only(const std::vector<std::string>& fields, const std::string& section = "") const;
    [[noreturn]] void fail(std::string_view field, std::string_view complaint) const;

private:
    std::filesystem::path path_;
    toml::table table_;
};

void write_toml(const std::filesystem::path& path, toml::table table);

}  // namespace clinic::workbook
