#include "context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "output.hpp"

namespace clinic::cli {

namespace fs = std::filesystem;
using workbook::Workspace;

std::string Context::language() const { return workbook::language_named(options.language); }

workbook::Sources Context::sources_added_to(workbook::Sources remembered) const {
    workbook::Sources sources = std::move(remembered);
    for (auto pack = options.packs.rbegin(); pack != options.packs.rend(); ++pack) {
        std::erase(sources.packs, fs::weakly_canonical(fs::absolute(*pack)));
        sources.packs.insert(sources.packs.begin(), *pack);
    }
    if (options.only_packs && sources.packs.empty()) throw std::runtime_error("--only-pack needs --pack DIR.");
    if (options.only_packs) sources.with_stock = false;
    return sources;
}

const workbook::Catalog& Context::catalog() {
    if (catalog_) return *catalog_;
    const Workspace* found = existing_workspace();
    return catalog_.emplace(sources_added_to(found != nullptr ? found->sources() : workbook::Sources{}), language());
}

Workspace* Context::existing_workspace() {
    if (workspace_) return &*workspace_;
    std::optional<fs::path> root = options.workspace.empty() ? Workspace::find_from(".") : options.workspace;
    if (const auto source_tree = workbook::checkout(); !root && source_tree) root = *source_tree / "work";
    if (root && Workspace::exists_at(*root)) return &workspace_.emplace(*root, remark);
    if (options.workspace.empty()) return nullptr;
    throw std::runtime_error(fmt::format("{0} is not a workspace. Make it one with: {1} init {0}",
                                         shell_word(options.workspace), program_name()));
}

Workspace& Context::workspace() {
    if (existing_workspace() == nullptr) make_workspace_in_checkout();
    if (!std::exchange(is_open_, true)) {
        try {
            workspace_->refresh_editor_files();
        } catch (const std::system_error& error) {
            // The lessons can be read without them.
            remark(error.what());
        }
    }
    return *workspace_;
}

void Context::make_workspace_in_checkout() {
    const auto source_tree = workbook::checkout();
    if (!source_tree) {
        throw std::runtime_error("you are not in a workspace. Make one with: clinic init my-lessons && cd my-lessons");
    }
    // Packs are left out: one that was named for a single command should not stay for good.
    Workspace made(*source_tree / "work", remark);
    made.update(workbook::Catalog(), {});
    remark(fmt::format("your own copy of the lessons is in {}/.", workbook::shown_path(made.root())));
    workspace_.emplace(std::move(made));
}

const workbook::Lesson& Context::lesson(const std::string& name, WhenDone when_done) {
    if (!name.empty()) return catalog().find(name);
    const std::vector<workbook::Lesson>& lessons = catalog().lessons();
    if (lessons.empty())
        throw std::runtime_error("there are no lessons. `clinic verify` says what is wrong with them.");
    const auto with_id = [&lessons](const std::string& id) {
        return std::find_if(lessons.begin(), lessons.end(), [&id](const auto& lesson) { return lesson.id == id; });
    };
    const fs::path here = fs::current_path();
    const auto of_this_folder = with_id(workbook::without_number(here.filename()));
    if (of_this_folder != lessons.end() && fs::exists(here / of_this_folder->file)) return *of_this_folder;
    const auto last_opened = with_id(workspace().progress().current);
    if (when_done == WhenDone::Stay && last_opened != lessons.end()) return *last_opened;
    if (const workbook::Lesson* next = workspace().next_unfinished(catalog())) return *next;
    return last_opened != lessons.end() ? *last_opened : lessons.back();
}

}  // namespace clinic::cli
