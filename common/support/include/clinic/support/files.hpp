// Small things that every part does with files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace clinic::support {

/// Gives nothing unless the path is a readable regular file of at most `max_bytes`.
std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes = std::size_t{1} << 30);

/// Replaces the file in one step, so that no reader sees half of it. Makes its folders. Throws std::runtime_error.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Sixteen hexadecimal digits that are the same on every machine. Not for security.
std::string fingerprint(std::string_view content);

/// A new private folder, removed with everything in it when this object goes.
class TemporaryFolder {
public:
    /// Throws std::runtime_error when the folder cannot be made.
    explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace clinic::support
