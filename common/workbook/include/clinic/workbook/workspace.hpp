// A learner's own copy of the lessons, and their progress. No operation loses an edit.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "clinic/workbook/catalog.hpp"

namespace clinic::workbook {

/// How far the learner is with one lesson.
struct LessonProgress {
    bool done = false;           ///< It has passed.
    std::size_t hints_seen = 0;  ///< How many were shown.
};

/// What `progress.toml` holds.
struct Progress {
    std::string current;                            ///< The lesson that was opened last.
    std::map<std::string, LessonProgress> lessons;  ///< By id.

    /// A lesson that was never opened has the defaults.
    LessonProgress of(const Lesson& lesson) const;
};

/// What bringing a workspace up to date changed.
struct Update {
    std::vector<std::string> added;      ///< Lessons that are new here.
    std::vector<std::string> refreshed;  ///< Lessons whose unedited file was replaced by a newer one.
    std::vector<std::string> kept;       ///< Lessons with a newer file, where the learner's edits stay.
};

/// A learner's folder: their copies of the lessons, and their progress.
class Workspace {
public:
    /// Receives remarks for the learner, such as that a damaged file was set aside.
    using Notify = std::function<void(const std::string&)>;

    /// The nearest workspace at or above a folder.
    static std::optional<std::filesystem::path> find_from(const std::filesystem::path& folder);
    /// Whether that folder is one.
    static bool exists_at(const std::filesystem::path& folder);

    /// Nothing is written until something changes.
    Workspace(const std::filesystem::path& root, Notify notify);

    /// The folder.
    const std::filesystem::path& root() const { return root_; }
    /// The packs that it was made from.
    Sources sources() const;

    /// Makes the workspace, or brings it up to date with the catalog.
    Update update(const Catalog& catalog, const Sources& sources);
    /// Writes the editors' settings, which hold this machine's paths. Those that were edited or deleted stay so.
    void refresh_editor_files();

    /// Where the learner's file is or would be. It stays there when a newer workbook renumbers the lesson.
    std::filesystem::path file_of(const Lesson& lesson) const;
    /// The same, after copying the lesson in if it is missing.
    std::filesystem::path open(const Lesson& lesson);
    /// Puts the original back. Gives the path of the learner's version, unless there was no difference.
    std::optional<std::filesystem::path> reset(const Lesson& lesson);

    /// As it is stored now.
    Progress progress() const;
    /// Stores which lesson the learner is at.
    void set_current(const Lesson& lesson);
    /// Stores whether a lesson has passed.
    void set_done(const Lesson& lesson, bool done);
    /// Gives the number of hints that may now be shown.
    std::size_t reveal_hint(const Lesson& lesson);

    /// The current lesson if it is unfinished, else the next that is. Null when all are done.
    const Lesson* next_unfinished(const Catalog& catalog) const;

private:
    void change_progress(const std::function<void(Progress&)>& change);

    std::filesystem::path root_;
    Notify notify_;
};

/// The text of `clinic list --json`.
std::string list_as_json(const Catalog& catalog, const Workspace* workspace);

}  // namespace clinic::workbook
