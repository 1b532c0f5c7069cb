#include "clinic/support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace clinic::support {

std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error || size > max_bytes) return std::nullopt;
    std::string content(size, '\0');
    std::FILE* file = std::fopen(path.c_str(), "rbe");
    if (file == nullptr) return std::nullopt;
    content.resize(std::fread(content.data(), 1, content.size(), file));
    std::fclose(file);
    return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
    static std::atomic<unsigned> drafts{0};
    const std::string draft = fmt::format("{}.{}-{}.tmp", path.string(), getpid(), drafts++);
    std::error_code ignored;
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), ignored);
    std::FILE* file = std::fopen(draft.c_str(), "wbxe");
    const bool written =
        file != nullptr && (content.empty() || std::fwrite(content.data(), 1, content.size(), file) == content.size());
    const bool closed = file != nullptr && std::fclose(file) == 0;
    if (written && closed && std::rename(draft.c_str(), path.c_str()) == 0) return;
    const int reason = errno;
    std::filesystem::remove(draft, ignored);
    throw std::system_error(reason, std::generic_category(), "cannot write " + path.string());
}

std::string explain_failed_write(const std::error_code& reason) {
    switch (reason.value()) {
        case ENOSPC: return "The disk is full. Free some space, then try again.";
        case EDQUOT: return "Your quota on this disk is used up. Free some space, then try again.";
        case EROFS: return "The disk is read-only. Copy the folder to one that you can write on.";
        case EACCES:
        case EPERM: return "You may not write there. Look at the folder's owner and permissions.";
        default: return "The system says: " + reason.message() + ".";
    }
}

std::filesystem::path unused_name(const std::filesystem::path& path) {
    for (int number = 1;; ++number) {
        std::filesystem::path candidate = path;
        candidate.replace_extension(fmt::format(".{}{}", number, path.extension().string()));
        std::error_code ignored;
        if (!std::filesystem::exists(std::filesystem::symlink_status(candidate, ignored))) return candidate;
    }
}

std::filesystem::path keep_backup(const std::filesystem::path& file) {
    const std::optional<std::string> content = read_file(file);
    if (!content) throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
    std::filesystem::path backup = unused_name(file.string() + ".bak");
    write_file(backup, *content);
    return backup;
}

std::string fingerprint(std::string_view content) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : content) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
    std::string name = std::filesystem::absolute(parent / "clinic-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot make a folder in " + parent.string());
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace clinic::support
