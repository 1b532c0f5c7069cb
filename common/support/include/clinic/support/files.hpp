// Small things that every part does with files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace clinic::support {

/// Gives nothing unless the path is a readable regular file of at most `max_bytes`.
std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes = std::size_t{1} << 30);

/// Replaces the file in one step, so that no reader sees half of it. Makes its folders. Throws std::runtime_error.
void write_file(const std::filesystem::path& path, std::string_view content);

/// Why a write failed and what to do about it, as whole sentences.
std::string explain_failed_write(const std::error_code& reason);

/// The first of NAME.1.EXT, NAME.2.EXT and so on that does not exist, for a `path` of the form NAME.EXT.
std::filesystem::path unused_name(const std::filesystem::path& path);

/// Copies a file to FILE.1.bak, or to the next number that is free, and gives that path. The copy is whole or absent.
/// Throws std::runtime_error.
std::filesystem::path keep_backup(const std::filesystem::path& file);

/// Sixteen hexadecimal digits that are the same on every machine. Not for security.
///
/// It is FNV-1a, and must stay so: a workspace stores one for each file that we put there, and with another function
/// every one of those files would look edited.
std::string fingerprint(std::string_view content);

/// A new private folder, removed with everything in it when this object goes.
class TemporaryFolder {
public:
    /// Throws std::runtime_error when the folder cannot be made.
    explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    /// Where it is.
    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace clinic::support
