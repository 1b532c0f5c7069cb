// The cache of precompiled headers. They are made from our own and the system's files alone, so a build that runs in
// a sandbox can share them.
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>

#include "clinic/support/files.hpp"
#include "clinic/support/process.hpp"
#include "clinic/toolchain/installation.hpp"
#include "cpu/compiler.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPreludes = 12;
constexpr std::chrono::minutes kMayBeInUse{2};

/// Other headers parse so fast that one precompiled header can serve the files with and without them.
constexpr std::string_view kSlowHeaders =
    "algorithm array atomic chrono complex deque filesystem fstream functional iomanip iostream iterator list map "
    "memory mutex numeric ostream queue random set sstream stdexcept string thread tuple unordered_map unordered_set "
    "vector";

/// Only those that come before any code or macro, which could change their meaning.
std::set<std::string> leading_slow_headers(std::string_view source) {
    std::set<std::string> headers;
    while (true) {
        source.remove_prefix(std::min(source.find_first_not_of(" \t\n"), source.size()));
        const bool block_comment = source.starts_with("/*");
        const std::size_t end = source.find(block_comment ? "*/" : "\n");
        if (end == std::string_view::npos) return headers;
        const std::string_view line = source.substr(0, end);
        if (line.starts_with("#include")) {
            const std::string_view header = support::between(line, "<", ">");
            if (header.empty() &&
                !support::starts_with_any(support::between(line, "\"", "\""), "cuda_runtime device_launch"))
                return headers;
            if (support::is_listed(header, kSlowHeaders)) headers.emplace(header);
        } else if (!block_comment && !line.starts_with("//")) {
            return headers;
        }
        source.remove_prefix(end + (block_comment ? 2 : 1));
    }
}

std::string state_of_our_headers() {
    std::set<std::string> entries;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(installation().cuda_headers)) {
        if (!entry.is_regular_file()) continue;
        entries.insert(fmt::format("{} {} {}\n", entry.path().string(), entry.file_size(),
                                   entry.last_write_time().time_since_epoch().count()));
    }
    std::string state;
    for (const std::string& entry : entries) state += entry;
    return state;
}

void evict_old_preludes(const fs::path& cache) {
    std::error_code ignored;
    std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
    for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
        newest_first.emplace(entry.last_write_time(ignored), entry.path());
    }
    std::size_t rank = 0;
    for (const auto& [used, folder] : newest_first) {
        if (++rank > kMaxPreludes && fs::file_time_type::clock::now() - used > kMayBeInUse)
            fs::remove_all(folder, ignored);
    }
}

/// A failure only costs time: the compiler then reads the header's text.
void precompile(support::Words command, const fs::path& header, const fs::path& compiled) {
    const int lock = open(header.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    std::error_code ignored;
    if (!fs::exists(compiled, ignored)) {
        const std::string draft = fmt::format("{}.{}", header.string(), getpid());
        support::append(command, {"-x", "c++-header", header.string(), "-o", draft});
        if (support::run_process({.arguments = command, .timeout_seconds = 300}).succeeded())
            fs::rename(draft, compiled, ignored);
        fs::remove(draft, ignored);
    }
    flock(lock, LOCK_UN);
    close(lock);
}

}  // namespace

fs::path prelude(const Compiler& compiler, const support::Words& command, std::string_view source) {
    std::string text = "#include <cuda_runtime.h>\n";
    for (const std::string& name : leading_slow_headers(source)) text += fmt::format("#include <{}>\n", name);
    std::string key = compiler.identity + text + state_of_our_headers();
    for (const std::string& flag : command) key += flag + '\n';

    const fs::path cache = cache_folder() / "preludes";
    fs::path header = cache / support::fingerprint(key) / "prelude.h";
    const fs::path compiled = header.string() + ".gch";
    std::error_code ignored;
    fs::last_write_time(header.parent_path(), fs::file_time_type::clock::now(), ignored);
    if (!fs::exists(header, ignored)) {
        support::write_file(header, text);
        evict_old_preludes(cache);
    }
    // clang++ cannot join a precompiled header to preprocessed text.
    if (!compiler.is_clang && !fs::exists(compiled, ignored)) precompile(command, header, compiled);
    return header;
}

}  // namespace clinic::toolchain
