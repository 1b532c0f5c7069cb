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
    "vector cooperative_groups.h cuda_bf16.h cuda_fp16.h cuda_fp8.h mma.h "
    "cooperative_groups/memcpy_async.h";

bool is_slow_header(std::string_view header) {
    // A name must not lead out of its library, since this runs outside any sandbox.
    const bool is_librarys = support::starts_with_any(header, "thrust/ cub/ cuda/") && !support::contains(header, "..");
    return is_librarys || support::is_listed(header, kSlowHeaders);
}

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
            if (is_slow_header(header)) headers.emplace(header);
        } else if (!block_comment && !line.starts_with("//")) {
            return headers;
        }
        source.remove_prefix(end + (block_comment ? 2 : 1));
    }
}

std::string state_of_our_headers() {
    std::set<std::string> entries;
    const auto add = [&entries](const fs::directory_entry& file) {
        entries.insert(fmt::format("{} {} {}\n", file.path().string(), file.file_size(),
                                   file.last_write_time().time_since_epoch().count()));
    };
    add(fs::directory_entry(installation().compiler));
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(installation().cuda_headers)) {
        if (entry.is_regular_file()) add(entry);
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

/// Gives the stem, or nothing if the headers do not compile.
std::optional<std::string> precompiled(support::Words command, const std::string& text, std::string& errors) {
    std::string key = text + state_of_our_headers();
    for (const std::string& word : command) key += word + '\n';
    const fs::path folder = cache_folder() / "preludes" / support::fingerprint(key);
    const fs::path header = folder / "prelude.h";
    std::string stem = (folder / "prelude").string();
    std::error_code ignored;
    fs::last_write_time(folder, fs::file_time_type::clock::now(), ignored);
    const auto is_ready = [&] {
        return fs::exists(stem + ".host.pch", ignored) && fs::exists(stem + ".device.pch", ignored);
    };
    if (is_ready()) return stem;

    fs::create_directories(folder);
    const int lock = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (!is_ready()) {
        evict_old_preludes(folder.parent_path());
        support::write_file(header, text);
        command.insert(command.begin(),
                       {installation().compiler.string(), "--cuda", "--precompile", "--stem", stem, "--"});
        command.push_back(header.string());
        const support::ProcessResult step = support::run_process({.arguments = command, .timeout_seconds = 300});
        errors = step.errors + step.output;
    }
    flock(lock, LOCK_UN);
    close(lock);
    return is_ready() ? std::optional(stem) : std::nullopt;
}

}  // namespace

std::string prelude(const support::Words& command, std::string_view source) {
    const std::string least = "#include <cuda_runtime.h>\n";
    std::string text = least;
    for (const std::string& name : leading_slow_headers(source)) text += fmt::format("#include <{}>\n", name);
    std::string errors;
    // A header that is missing or refused is then reported at the user's own line.
    for (const std::string& attempt : {text, least}) {
        if (const std::optional<std::string> stem = precompiled(command, attempt, errors)) return *stem;
    }
    throw std::runtime_error("the compiler could not prepare CUDA's headers: " + errors.substr(0, errors.find('\n')));
}

}  // namespace clinic::toolchain
