#include "usage.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <optional>
#include <string>

#include "clinic/runner/supervision.hpp"

namespace clinic::runner {
namespace {

namespace fs = std::filesystem;

void add_removed_files(const fs::path& descriptors, dev_t disk, Usage& usage) {
    std::error_code error;
    for (fs::directory_iterator file(descriptors, error), end; !error && file != end; file.increment(error)) {
        struct stat facts {};
        if (stat(file->path().c_str(), &facts) == 0 && facts.st_nlink == 0 && facts.st_dev == disk)
            usage.file_bytes += facts.st_size;
    }
}

void add_process(pid_t process, std::optional<dev_t> disk, Usage& usage) {
    const fs::path folder = "/proc/" + std::to_string(process);
    std::uint64_t pages = 0;
    std::uint64_t resident_pages = 0;
    std::error_code error;
    for (fs::directory_iterator thread(folder / "task", error), end; !error && thread != end; thread.increment(error)) {
        // Threads share their memory, but one that has ended reports none.
        if (resident_pages == 0) std::ifstream(thread->path() / "statm") >> pages >> resident_pages;
        std::string status;
        std::getline(std::ifstream(thread->path() / "stat"), status);
        const std::string_view state = std::string_view(status).substr(status.rfind(')') + 1);
        usage.wants_a_core |= state.starts_with(" R") || state.starts_with(" D");
        std::ifstream children(thread->path() / "children");
        for (pid_t child = 0; children >> child;) add_process(child, disk, usage);
    }
    usage.resident_bytes += resident_pages * static_cast<std::uint64_t>(getpagesize());
    if (disk) add_removed_files(folder / "fd", *disk, usage);
}

}  // namespace

Usage usage_of(pid_t process, const fs::path& scratch) {
    Usage usage;
    struct stat facts {};
    const bool has_scratch = stat(scratch.c_str(), &facts) == 0;
    add_process(process, has_scratch ? std::optional(facts.st_dev) : std::nullopt, usage);
    std::error_code error;
    for (fs::recursive_directory_iterator file(scratch, error), end; !error && file != end; file.increment(error)) {
        if (++usage.files > kMaxScratchFiles) break;
        if (lstat(file->path().c_str(), &facts) == 0) usage.file_bytes += facts.st_size;
    }
    return usage;
}

}  // namespace clinic::runner
