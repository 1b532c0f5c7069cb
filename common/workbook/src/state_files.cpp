#include "state_files.hpp"

#include <fmt/core.h>

#include <sstream>

#include "clinic/workbook/toml_file.hpp"

namespace clinic::workbook {
namespace {

namespace fs = std::filesystem;

fs::path progress_file(const fs::path& root) { return root / kStateFolder / "progress.toml"; }
fs::path inventory_file(const fs::path& root) { return root / kStateFolder / "workspace.toml"; }

template <class State>
State read_or_set_aside(const fs::path& path, const Workspace::Notify& notify, State (*decode)(const TomlFile&),
                        const char* remedy) {
    if (!fs::exists(path)) return {};
    try {
        const TomlFile file(path);
        file.require_format();
        return decode(file);
    } catch (const NewerFormat&) {
        throw;
    } catch (const std::runtime_error& error) {
        const fs::path aside = support::unused_name(fs::path(path).replace_extension(".damaged.toml"));
        fs::rename(path, aside);
        notify(fmt::format("{}\nThat file is damaged, and was set aside as {}. Your programs are untouched, and {}",
                           error.what(), shown_path(aside), remedy));
        return {};
    }
}

const toml::table& section(const TomlFile& file, const char* name) {
    const toml::table* table = file.table()[name].as_table();
    if (table == nullptr) file.fail(name, "must be a section.");
    return *table;
}

Progress decode_progress(const TomlFile& file) {
    Progress progress{file.has("current") ? file.text("current") : ""};
    for (const auto& entry : section(file, "lessons")) {
        const toml::node_view fields(entry.second);
        if (!fields["done"].is_boolean()) file.fail("lessons", "has an entry with no `done`.");
        progress.lessons[std::string(entry.first.str())] = {fields["done"].value_or(false),
                                                            fields["hints_seen"].value_or(std::size_t{0})};
    }
    return progress;
}

Inventory decode_inventory(const TomlFile& file) {
    Inventory inventory;
    for (const std::string& pack : file.texts("packs")) inventory.sources.packs.emplace_back(pack);
    inventory.sources.with_stock = file.flag("stock_lessons", true);
    for (const auto& entry : section(file, "shipped")) {
        inventory.shipped[std::string(entry.first.str())] = entry.second.value_or(std::string());
    }
    return inventory;
}

}  // namespace

Progress read_progress(const fs::path& root, const Workspace::Notify& notify) {
    return read_or_set_aside(progress_file(root), notify, decode_progress,
                             "`clinic check --all` finds which are done.");
}

Inventory read_inventory(const fs::path& root, const Workspace::Notify& notify) {
    return read_or_set_aside(inventory_file(root), notify, decode_inventory,
                             "`clinic init` makes it anew. Add --pack DIR for each pack that you use.");
}

void write_progress(const fs::path& root, const Progress& progress) {
    toml::table lessons;
    for (const auto& [id, lesson] : progress.lessons) {
        lessons.insert(
            id, toml::table{{"done", lesson.done}, {"hints_seen", static_cast<std::int64_t>(lesson.hints_seen)}});
    }
    toml::table table{{"lessons", lessons}};
    if (!progress.current.empty()) table.insert("current", progress.current);
    write_toml(progress_file(root), table);
}

void write_inventory(const fs::path& root, const Inventory& inventory) {
    toml::array packs;
    for (const fs::path& pack : inventory.sources.packs) packs.push_back(pack.string());
    toml::table shipped;
    for (const auto& [path, fingerprint] : inventory.shipped) shipped.insert(path, fingerprint);
    write_toml(inventory_file(root), toml::table{{"workbook_version", version()},
                                                 {"packs", packs},
                                                 {"stock_lessons", inventory.sources.with_stock},
                                                 {"shipped", shipped}});
}

std::string list_as_json(const Catalog& catalog, const Workspace* workspace) {
    const Progress progress = workspace != nullptr ? workspace->progress() : Progress{};
    const auto source_tree = checkout();
    toml::array list;
    for (const Lesson& lesson : catalog.lessons()) {
        const auto path = [&](const fs::path& file) {
            return (lesson.root == source_tree ? file.lexically_relative(lesson.root) : file).string();
        };
        toml::table entry{{"id", lesson.id},
                          {"kind", lesson.is_problem() ? "problem" : "bug"},
                          {"title", lesson.title},
                          {"chapter", lesson.chapter},
                          {"symptom", lesson.symptom},
                          {"file", path(lesson.original())},
                          {"solution", path(lesson.solution())},
                          {"variants", lesson.has_variants()},
                          {"done", progress.of(lesson).done}};
        if (workspace != nullptr) entry.insert("workspace_file", workspace->file_of(lesson).string());
        list.push_back(entry);
    }
    std::ostringstream text;
    text << toml::json_formatter(list) << '\n';
    return text.str();
}

}  // namespace clinic::workbook
