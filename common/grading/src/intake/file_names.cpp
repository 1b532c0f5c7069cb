#include "intake/file_names.hpp"

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "text.hpp"

namespace clinic::grading {
namespace {

namespace fs = std::filesystem;

bool remove_ending(std::string& name, std::string_view ending) {
    if (!name.ends_with(ending)) return false;
    name.resize(name.size() - ending.size());
    return true;
}

/// Removes an ending such as "-1" or "(2)".
bool remove_counter(std::string& name, std::string_view opening, std::string_view closing) {
    const std::size_t start = name.rfind(opening);
    if (start == std::string::npos || !name.ends_with(closing)) return false;
    const std::size_t digits = start + opening.size();
    if (!is_digits(name.substr(digits, name.size() - closing.size() - digits))) return false;
    name.resize(start);
    return true;
}

/// Canvas counts a repeated name up to 7, and then appends a UUID.
bool remove_uuid(std::string& name) {
    constexpr std::string_view kShape = "-00000000-0000-0000-0000-000000000000";
    const auto fits = [](char shape, char letter) {
        return shape == '-' ? letter == '-' : std::isxdigit(static_cast<unsigned char>(letter)) != 0;
    };
    if (name.size() <= kShape.size() || !std::equal(kShape.begin(), kShape.end(), name.end() - kShape.size(), fits))
        return false;
    name.resize(name.size() - kShape.size());
    return true;
}

/// Windows appends " - Copy" in its own language.
bool remove_copy_mark(std::string& name) {
    for (const char* word : {" - copy", " copy", " - kopie", " kopie", " - copie", " copie", " - copia", " copia",
                             " - cópia", " - 副本", " 副本", "的副本", " - コピー", "のコピー", " - 복사본"}) {
        if (remove_ending(name, word)) return true;
    }
    return false;
}

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

}  // namespace

std::string plain_name(const std::string& path) {
    std::string name = lower_case(path.substr(path.rfind('/') + 1));
    std::string extension;
    const auto remove_extension = [&](const char* ending) {
        const bool has_it = remove_ending(name, ending);
        if (has_it && extension.empty()) extension = ending;
        return has_it;
    };
    while (remove_extension(".cu") || remove_extension(".diagnosis") || remove_ending(name, ".txt") ||
           remove_ending(name, ".md") || remove_ending(name, " ") || remove_copy_mark(name) || remove_uuid(name) ||
           remove_counter(name, " ", "") || remove_counter(name, "-", "") || remove_counter(name, "(", ")")) {
    }
    return name + extension;
}

bool is_header(const std::string& path) { return is_listed(extension_of(path), ".h .hpp .cuh .hh .inc .inl"); }

bool is_source(const std::string& path) {
    return plain_name(path).ends_with(".cu") || is_listed(extension_of(path), ".cpp .cc .cxx .c .cuda");
}

bool is_record(const std::string& path) {
    return path.ends_with(kSubmissionRecord) || path.ends_with(".clinic/workspace.toml") ||
           path.ends_with(kStudentRecord);
}

bool is_worth_reading(const std::string& path) {
    return is_header(path) || is_source(path) || is_record(path) || plain_name(path).ends_with(".diagnosis") ||
           extension_of(path) == ".txt";
}

FileSet with_included_files(const std::string& name, const std::string& content, const IncludeReader& read) {
    FileSet files{{name, content}};
    for (Words pending{name}; !pending.empty();) {
        const fs::path includer = pending.back();
        pending.pop_back();
        for (const std::string& line : support::split(toolchain::clean_source(files[includer]), '\n')) {
            if (!trimmed(line).starts_with('#') || !contains(line, "include")) continue;
            const std::string path = (includer.parent_path() / support::between(line, "\"", "\"")).lexically_normal();
            const bool is_code = is_header(path) || path.ends_with(".cu");
            if (!is_code || path.starts_with('/') || path.starts_with("..") || files.contains(path)) continue;
            if (const std::optional<std::string> text = read(path)) {
                files[path] = *text;
                pending.push_back(path);
            }
        }
    }
    return files;
}

FileSet with_included_files(const fs::path& file) {
    const auto content = support::read_file(file);
    if (!content) return {};
    return with_included_files(file.filename(), *content, [&file](const std::string& path) {
        return support::read_file(file.parent_path() / path);
    });
}

}  // namespace clinic::grading
