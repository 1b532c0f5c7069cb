// The folder that `--data` names.
#pragma once

#include <filesystem>

namespace clinic::server {

/// Makes the folder, and keeps a second server out of it while this object lives.
class DataFolder {
public:
    explicit DataFolder(std::filesystem::path path);
    ~DataFolder();
    DataFolder(const DataFolder&) = delete;
    DataFolder& operator=(const DataFolder&) = delete;

    std::filesystem::path store() const { return path_ / "class.sqlite"; }
    std::filesystem::path links() const { return path_ / "links.csv"; }
    /// Empty at each start.
    std::filesystem::path scratch() const { return path_ / "scratch"; }

private:
    std::filesystem::path path_;
    int lock_ = -1;
};

}  // namespace clinic::server
