#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <ctime>
#include <memory>

#include "clinic/support/files.hpp"
#include "intake/archives.hpp"
#include "text.hpp"

namespace clinic::grading {

namespace fs = std::filesystem;

void write_zip(const fs::path& path, const FileSet& files) {
    std::string bytes;
    const auto collect = [](archive*, void* destination, const void* block, std::size_t size) {
        static_cast<std::string*>(destination)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(), archive_write_free);
    archive_write_set_format_zip(writer.get());
    archive_write_set_bytes_in_last_block(writer.get(), 1);
    bool sound = archive_write_open(writer.get(), &bytes, nullptr, collect, nullptr) == ARCHIVE_OK;
    for (const auto& [name, content] : files) {
        archive_entry* header = archive_entry_new();
        archive_entry_set_pathname(header, name.c_str());
        archive_entry_set_mode(header, AE_IFREG | (content.starts_with("#!") ? 0755 : 0644));
        archive_entry_set_size(header, std::ssize(content));
        archive_entry_set_mtime(header, std::time(nullptr), 0);
        sound = sound && archive_write_header(writer.get(), header) >= ARCHIVE_WARN &&
                archive_write_data(writer.get(), content.data(), content.size()) >= 0;
        archive_entry_free(header);
    }
    if (!sound || archive_write_close(writer.get()) != ARCHIVE_OK) {
        throw std::runtime_error(fmt::format("cannot make {}.", path.string()));
    }
    support::write_file(path, bytes);
}

void write_file_set(const fs::path& destination, const FileSet& files) {
    if (lower_case(destination.extension().string()) == ".zip") return write_zip(destination, files);
    if (fs::exists(destination) && (!fs::is_directory(destination) || !fs::is_empty(destination))) {
        throw std::runtime_error(fmt::format("{} is already there. Remove it, or name another.", destination.string()));
    }
    for (const auto& [name, content] : files) {
        support::write_file(destination / name, content);
        if (content.starts_with("#!")) fs::permissions(destination / name, fs::perms{0111}, fs::perm_options::add);
    }
}

void add_folder(FileSet& files, const fs::path& folder, const std::string& prefix) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_symlink() || !entry.is_regular_file()) continue;
        files[prefix + entry.path().lexically_relative(folder).string()] = support::read_file(entry).value_or("");
    }
}

}  // namespace clinic::grading
