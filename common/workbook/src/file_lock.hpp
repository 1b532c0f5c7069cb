#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

namespace clinic::workbook {

/// Keeps other processes and threads out while it lives. Where the file system has no locks it does nothing, which
/// costs at most repeated work, since every file is replaced in one step.
class FileLock {
public:
    explicit FileLock(const std::filesystem::path& path) {
        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
    }
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock() {
        if (descriptor_ >= 0) close(descriptor_);
    }

private:
    int descriptor_ = -1;
};

}  // namespace clinic::workbook
