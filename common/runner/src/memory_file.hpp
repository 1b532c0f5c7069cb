#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <system_error>

namespace clinic::runner {

/// A file with no name, for talking to a child. Unlike a pipe it never blocks the writer, and it outlives a kill.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view content = {}) : descriptor_(memfd_create("clinic", MFD_CLOEXEC)) {
        if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
        for (off_t offset = 0; !content.empty();) {
            const ssize_t count = pwrite(descriptor_, content.data(), content.size(), offset);
            if (count <= 0) throw std::system_error(errno, std::generic_category(), "cannot pass the test's input");
            content.remove_prefix(count);
            offset += count;
        }
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    int descriptor() const { return descriptor_; }

    /// Called in the child.
    void keep_across_exec() const { fcntl(descriptor_, F_SETFD, 0); }

    std::string content() const {
        constexpr off_t kMaxBytes = off_t{1} << 30;
        struct stat facts {};
        fstat(descriptor_, &facts);
        std::string text(std::min(facts.st_size, kMaxBytes), '\0');
        text.resize(std::max<ssize_t>(pread(descriptor_, text.data(), text.size(), 0), 0));
        return text;
    }

private:
    int descriptor_;
};

}  // namespace clinic::runner
