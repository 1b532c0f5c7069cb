// Finds the lessons: ours, and those of teachers' packs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "clinic/workbook/lesson.hpp"

namespace clinic::workbook {

/// Where lessons are looked for.
struct Sources {
    std::vector<std::filesystem::path> packs;  ///< Their lessons come first.
    bool with_stock = true;                    ///< The workbook's own lessons are among them.
};

/// A lesson that could not be loaded. It does not keep anyone from the others.
struct BrokenLesson {
    std::string id;              ///< From its folder's name.
    std::filesystem::path root;  ///< Of its pack.
    std::string message;         ///< What is wrong with it.
};

/// All the lessons that can be found, in the course's order.
class Catalog {
public:
    /// Throws std::runtime_error when a pack is not one.
    explicit Catalog(const Sources& sources = {}, const std::string& language = "");

    /// Those that were loaded.
    const std::vector<Lesson>& lessons() const { return lessons_; }
    /// Those that were not.
    const std::vector<BrokenLesson>& broken() const { return broken_; }

    /// Takes an id, or a lesson's folder or file. Throws std::runtime_error, with the nearest id.
    const Lesson& find(const std::string& name) const;

private:
    void add_pack(const std::filesystem::path& root, const std::string& language);

    std::vector<Lesson> lessons_;
    std::vector<BrokenLesson> broken_;
};

/// The workbook's own version.
std::string version();

/// Holds our own lessons/, solutions/ and docs/.
std::filesystem::path stock_root();
/// The source tree, when this program was built from one and not installed.
std::optional<std::filesystem::path> checkout();

/// The folders in `parent`, by number and then by name. Hidden ones are left out.
std::vector<std::filesystem::path> folders_in(const std::filesystem::path& parent);

/// " Did you mean `x`?", or nothing when no candidate is close.
std::string suggestion(const std::string& wrong, const std::vector<std::string>& candidates);

/// Relative when the path is below the current folder, so that it is short and can still be opened.
std::string shown_path(const std::filesystem::path& path);

}  // namespace clinic::workbook
