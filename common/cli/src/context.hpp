// What every command can ask for: the lessons, the workspace, the language.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "clinic/report/commands.hpp"
#include "clinic/workbook/catalog.hpp"
#include "clinic/workbook/workspace.hpp"

namespace clinic::cli {

using report::program_name;
using report::shell_word;

struct CommonOptions {
    std::string workspace;
    std::vector<std::string> packs;
    bool only_packs = false;
    std::string language;
    std::vector<std::string> program_arguments;  ///< The words after `--`.
};

class Context {
public:
    CommonOptions options;

    std::string language() const;
    /// Adds the packs of the command line.
    workbook::Sources sources_added_to(workbook::Sources remembered) const;
    /// Ours, those of the command line's packs, and those of the packs that the workspace remembers.
    const workbook::Catalog& catalog();

    /// Null when there is none.
    workbook::Workspace* existing_workspace();
    /// In a checkout it makes work/ when there is none. Elsewhere it throws.
    workbook::Workspace& workspace();

    enum class WhenDone { MoveOn, Stay };
    /// With no name: the lesson whose folder we are in, else the one opened last.
    const workbook::Lesson& lesson(const std::string& name, WhenDone when_done = WhenDone::MoveOn);

private:
    void make_workspace_in_checkout();

    bool is_open_ = false;
    std::optional<workbook::Catalog> catalog_;
    std::optional<workbook::Workspace> workspace_;
};

}  // namespace clinic::cli
