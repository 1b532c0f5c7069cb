#include "clinic/workbook/workspace.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "clinic/support/files.hpp"
#include "editor_files.hpp"
#include "file_lock.hpp"
#include "page_copy.hpp"
#include "state_files.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

/// A workspace names packs, whose tests we run. So one that someone else made in a folder such as /tmp is not obeyed.
bool may_be_planted(const fs::path& folder) {
    struct stat parent {};
    struct stat state {};
    if (stat(folder.c_str(), &parent) != 0 || stat((folder / kStateFolder).c_str(), &state) != 0) return true;
    return (parent.st_mode & S_ISVTX) != 0 && state.st_uid != geteuid();
}

enum class Shipment { Unchanged, Added, Refreshed, Kept };

/// Copies our files into a workspace, never over one that the learner has changed.
class Shipper {
public:
    Shipper(const fs::path& root, const Workspace::Notify& notify)
        : root_(root), lock_(root / kStateFolder / "lock"), inventory_(read_inventory(root, notify)) {}

    Inventory& inventory() { return inventory_; }
    void save() const { write_inventory(root_, inventory_); }

    Shipment ship(const fs::path& destination, const std::string& content) {
        std::string& shipped = inventory_.shipped[destination.lexically_relative(root_)];
        const std::string before = std::exchange(shipped, support::fingerprint(content));
        const bool exists = fs::exists(fs::symlink_status(destination));
        if (exists) {
            const auto present = support::read_file(destination);
            if (before == shipped || present == content) return Shipment::Unchanged;
            if (!present || support::fingerprint(*present) != before) return Shipment::Kept;
        }
        support::write_file(destination, content);
        return exists ? Shipment::Refreshed : Shipment::Added;
    }

    /// Says what became of the program. The test and the manifest, with its hints, stay behind.
    Shipment ship(const Lesson& lesson, const fs::path& file) {
        const fs::path folder = file.parent_path();
        const bool is_stock = lesson.root == stock_root();
        ship_texts(lesson.folder().parent_path(), folder.parent_path(), is_stock);
        ship_texts(lesson.folder(), folder, is_stock);
        return ship(file, support::read_file(lesson.original()).value_or(""));
    }

private:
    void ship_texts(const fs::path& from, const fs::path& to, bool is_stock) {
        for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
            const fs::path extension = entry.path().extension();
            if (extension != ".md" && extension != ".svg" && extension != ".png") continue;
            const auto content = support::read_file(entry.path());
            if (!content) continue;
            ship(to / entry.path().filename(),
                 is_stock && extension == ".md" ? page_for_workspace(*content, from, to) : *content);
        }
    }

    fs::path root_;
    FileLock lock_;
    Inventory inventory_;
};

}  // namespace

LessonProgress Progress::of(const Lesson& lesson) const {
    const auto found = lessons.find(lesson.id);
    return found != lessons.end() ? found->second : LessonProgress{};
}

bool Workspace::exists_at(const fs::path& folder) {
    std::error_code ignored;
    return fs::is_directory(folder / kStateFolder, ignored);
}

std::optional<fs::path> Workspace::find_from(const fs::path& folder) {
    for (fs::path candidate = fs::absolute(folder);; candidate = candidate.parent_path()) {
        if (exists_at(candidate) && !may_be_planted(candidate)) return candidate;
        if (!candidate.has_relative_path()) return std::nullopt;
    }
}

Workspace::Workspace(const fs::path& root, Notify notify)
    : root_(fs::weakly_canonical(fs::absolute(root))), notify_(std::move(notify)) {
    if (!root_.has_filename()) root_ = root_.parent_path();
}

Sources Workspace::sources() const {
    Sources sources = read_inventory(root_, notify_).sources;
    for (fs::path& pack : sources.packs) pack = root_ / pack;
    return sources;
}

Update Workspace::update(const Catalog& catalog, const Sources& sources) {
    for (const Lesson& lesson : catalog.lessons()) {
        if (lesson.root == root_) {
            throw std::runtime_error(fmt::format(
                "{0} holds the original lessons. Choose another folder, such as {0}/work.", root_.string()));
        }
    }
    Shipper shipper(root_, notify_);
    Sources& remembered = shipper.inventory().sources = sources;
    for (fs::path& pack : remembered.packs) {
        // A pack inside the workspace, as in a handout, moves with it.
        pack = fs::canonical(pack);
        if (const fs::path inside = pack.lexically_relative(root_); *inside.begin() != "..") pack = inside;
    }
    Update update;
    for (const Lesson& lesson : catalog.lessons()) {
        switch (shipper.ship(lesson, file_of(lesson))) {
            case Shipment::Added: update.added.push_back(lesson.id); break;
            case Shipment::Refreshed: update.refreshed.push_back(lesson.id); break;
            case Shipment::Kept: update.kept.push_back(lesson.id); break;
            case Shipment::Unchanged: break;
        }
    }
    shipper.save();
    return update;
}

void Workspace::refresh_editor_files() {
    Shipper shipper(root_, notify_);
    const auto before = shipper.inventory().shipped;
    for (const auto& [name, content] : editor_files()) {
        const bool was_deleted = before.contains(name) && !fs::exists(root_ / name);
        if (!was_deleted) shipper.ship(root_ / name, content);
    }
    if (shipper.inventory().shipped != before) shipper.save();
}

fs::path Workspace::file_of(const Lesson& lesson) const {
    fs::path usual = root_ / "lessons" / lesson.place / lesson.file;
    if (fs::exists(usual)) return usual;
    for (const fs::path& chapter : folders_in(root_ / "lessons")) {
        for (const fs::path& folder : folders_in(chapter)) {
            if (without_number(folder.filename()) == lesson.id) return folder / lesson.file;
        }
    }
    return usual;
}

fs::path Workspace::open(const Lesson& lesson) {
    fs::path file = file_of(lesson);
    if (fs::exists(fs::symlink_status(file))) return file;
    Shipper shipper(root_, notify_);
    shipper.ship(lesson, file);
    shipper.save();
    notify_(shown_path(file) + " was not there, so the original was copied in.");
    return file;
}

std::optional<fs::path> Workspace::reset(const Lesson& lesson) {
    const fs::path file = open(lesson);
    const std::string original = support::read_file(lesson.original()).value_or("");
    std::optional<fs::path> kept;
    try {
        if (support::read_file(file) != original) {
            if (fs::is_regular_file(file)) {
                kept = support::keep_backup(file);
            } else {
                // A broken link can only be moved.
                fs::rename(file, kept.emplace(support::unused_name(file.string() + ".bak")));
            }
            support::write_file(file, original);
        }
    } catch (const std::system_error& failure) {
        std::error_code ignored;
        if (kept && fs::is_regular_file(file, ignored)) fs::remove(*kept, ignored);
        throw std::runtime_error(fmt::format("{} was not reset, and is as you left it. {}", shown_path(file),
                                             support::explain_failed_write(failure.code())));
    }
    set_done(lesson, false);
    return kept;
}

Progress Workspace::progress() const { return read_progress(root_, notify_); }

void Workspace::change_progress(const std::function<void(Progress&)>& change) {
    const FileLock lock(root_ / kStateFolder / "lock");
    Progress changed = progress();
    change(changed);
    write_progress(root_, changed);
}

void Workspace::set_current(const Lesson& lesson) {
    change_progress([&](Progress& progress) { progress.current = lesson.id; });
}

void Workspace::set_done(const Lesson& lesson, bool done) {
    change_progress([&](Progress& progress) { progress.lessons[lesson.id].done = done; });
}

std::size_t Workspace::reveal_hint(const Lesson& lesson) {
    std::size_t seen = 0;
    change_progress([&](Progress& progress) {
        std::size_t& stored = progress.lessons[lesson.id].hints_seen;
        seen = stored = std::min(stored + 1, lesson.hints.size());
    });
    return seen;
}

const Lesson* Workspace::next_unfinished(const Catalog& catalog) const {
    const Progress known = progress();
    const std::vector<Lesson>& lessons = catalog.lessons();
    const auto current =
        std::find_if(lessons.begin(), lessons.end(), [&](const Lesson& lesson) { return lesson.id == known.current; });
    const auto start = static_cast<std::size_t>(current - lessons.begin());
    for (std::size_t step = 0; step < lessons.size(); ++step) {
        const Lesson& lesson = lessons[(start + step) % lessons.size()];
        if (!known.of(lesson).done) return &lesson;
    }
    return nullptr;
}

}  // namespace clinic::workbook
