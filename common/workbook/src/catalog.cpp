#include "clinic/workbook/catalog.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "clinic/toolchain/installation.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

std::size_t edit_distance(const std::string& from, const std::string& to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (std::tolower(letter) == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

Catalog::Catalog(const Sources& sources, const std::string& language) {
    std::vector<fs::path> roots;
    for (const fs::path& pack : sources.packs) {
        if (!fs::is_directory(pack / "lessons")) {
            throw std::runtime_error(fmt::format(
                "{0} is not a pack: it has no lessons/ folder. `clinic new ID --pack {0}` starts one.", pack.string()));
        }
        roots.push_back(fs::canonical(pack));
    }
    if (sources.with_stock) roots.push_back(stock_root());
    for (auto root = roots.begin(); root != roots.end(); ++root) {
        if (std::find(roots.begin(), root, *root) == root) add_pack(*root, language);
    }
}

void Catalog::add_pack(const fs::path& root, const std::string& language) {
    for (const fs::path& chapter : folders_in(root / "lessons")) {
        for (const fs::path& folder : folders_in(chapter)) {
            try {
                Lesson lesson = load_lesson(root, chapter.filename() / folder.filename(), language);
                const auto clash = std::find_if(lessons_.begin(), lessons_.end(), [&](const Lesson& other) {
                    return other.id == lesson.id || other.file == lesson.file;
                });
                if (clash == lessons_.end()) {
                    lessons_.push_back(std::move(lesson));
                } else if (clash->root == root || clash->id != lesson.id) {
                    // Otherwise a pack replaces one of ours by its id, as a handout does.
                    throw std::runtime_error(
                        fmt::format("{} has the same {} as {}. Rename one of them.", shown_path(folder),
                                    clash->id == lesson.id ? "id" : "file name", shown_path(clash->folder())));
                }
            } catch (const std::runtime_error& error) {
                broken_.push_back({without_number(folder.filename()), root, error.what()});
            }
        }
    }
}

const Lesson& Catalog::find(const std::string& name) const {
    const fs::path path(name.substr(0, name.find_last_not_of('/') + 1));
    const std::string id = without_number(path.filename());
    for (const BrokenLesson& lesson : broken_) {
        if (lesson.id == id) throw std::runtime_error(lesson.message);
    }
    std::vector<std::string> ids;
    std::vector<std::string> in_chapter;
    for (const Lesson& lesson : lessons_) {
        if (lesson.id == id || lesson.file == path.filename()) return lesson;
        ids.push_back(lesson.id);
        if (lesson.chapter == id) in_chapter.push_back(lesson.id);
    }
    if (!in_chapter.empty()) {
        throw std::runtime_error(
            fmt::format("`{}` is a chapter. Name one of its lessons: {}.", name, fmt::join(in_chapter, ", ")));
    }
    std::string advice = suggestion(id, ids);
    if (advice.empty() && !ids.empty()) advice = fmt::format(" Name one by its id, such as `{}`.", ids.front());
    throw std::runtime_error(fmt::format("there is no lesson `{}`.{} `clinic list` shows them all.", name, advice));
}

std::string version() { return CLINIC_VERSION; }

fs::path stock_root() {
    // In a build tree the folders are links into the sources.
    return fs::weakly_canonical(toolchain::installation().data / "workbook/docs").parent_path();
}

std::optional<fs::path> checkout() {
    fs::path root = stock_root();
    if (!fs::is_regular_file(root / "CMakeLists.txt")) return std::nullopt;
    return root;
}

std::vector<fs::path> folders_in(const fs::path& parent) {
    std::vector<std::pair<long, fs::path>> numbered;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
        const std::string name = entry.path().filename();
        if (entry.is_directory(ignored) && !name.starts_with('.')) {
            numbered.emplace_back(std::strtol(name.c_str(), nullptr, 10), entry.path());
        }
    }
    std::sort(numbered.begin(), numbered.end());
    std::vector<fs::path> folders;
    folders.reserve(numbered.size());
    for (auto& entry : numbered) folders.push_back(std::move(entry.second));
    return folders;
}

std::string suggestion(const std::string& wrong, const std::vector<std::string>& candidates) {
    std::string nearest;
    std::size_t least = wrong.size() / 2 + 2;
    for (const std::string& candidate : candidates) {
        const bool is_part = wrong.size() > 2 && candidate.find(wrong) != std::string::npos;
        const std::size_t distance = is_part ? 1 : edit_distance(wrong, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.empty() ? "" : fmt::format(" Did you mean `{}`?", nearest);
}

std::string shown_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path relative = path.lexically_relative(fs::current_path(ignored));
    return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace clinic::workbook
