#include "class/data_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>

namespace clinic::server {

namespace fs = std::filesystem;

DataFolder::DataFolder(fs::path path) : path_(std::move(path)) {
    const fs::path lock = path_ / "server.lock";
    std::error_code error;
    for (const char* name : {"links.csv", "results", "scratch", "submissions"}) {
        if (fs::exists(lock, error) || fs::exists(store(), error) || !fs::exists(path_ / name, error)) continue;
        throw std::runtime_error(
            fmt::format("{} is not ours, and would be replaced. Give --data a new folder.", (path_ / name).string()));
    }
    if (fs::create_directories(path_, error)) fs::permissions(path_, fs::perms::owner_all, error);
    lock_ = error ? -1 : open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock_ < 0) {
        throw std::runtime_error(fmt::format("cannot use {}: {}. Give --data a folder of your own.", path_.string(),
                                             error ? error.message() : std::strerror(errno)));
    }
    // Unlike flock's, this lock does not pass to the workers, who outlive a killed server by a moment.
    if (lockf(lock_, F_TLOCK, 0) != 0) {
        close(lock_);
        throw std::runtime_error(fmt::format("another server is using {}. Stop it first.", path_.string()));
    }
    fs::remove_all(scratch(), error);
    fs::create_directory(scratch());
    fs::permissions(scratch(), fs::perms::owner_all);
}

DataFolder::~DataFolder() {
    std::error_code ignored;
    fs::remove_all(scratch(), ignored);
    close(lock_);
}

}  // namespace clinic::server
