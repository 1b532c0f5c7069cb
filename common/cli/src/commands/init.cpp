#include <fmt/ranges.h>

#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class InitCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("folder", folder_, "DIR", "Where; the workspace in hand unless given");
        arguments.example("clinic init my-lessons");
    }

    int run(Context& context) override {
        if (folder_.empty()) folder_ = context.options.workspace;
        if (folder_.empty()) folder_ = context.workspace().root();
        if (std::filesystem::exists(folder_) && !std::filesystem::is_directory(folder_)) {
            throw std::runtime_error(folder_ + " is a file. Name a folder.");
        }
        const bool is_new = !workbook::Workspace::exists_at(folder_);
        workbook::Workspace workspace(folder_, remark);
        const workbook::Sources sources = context.sources_added_to(workspace.sources());
        const workbook::Catalog catalog(sources);
        if (!catalog.broken().empty()) throw std::runtime_error(catalog.broken().front().message);
        const workbook::Update update = workspace.update(catalog, sources);
        workspace.refresh_editor_files();

        const std::string shown = workbook::shown_path(workspace.root());
        if (is_new) {
            const auto launcher = report::launcher();
            const std::string clinic =
                launcher ? shell_word(std::filesystem::absolute(*launcher).lexically_normal()) : "clinic";
            fmt::print("Made a workspace with {} in {}.\nTo begin: cd {} && {}\n",
                       counted(catalog.lessons().size(), "lesson"), shown, shell_word(shown), clinic);
            return kAllIsWell;
        }
        print_group("New lessons", update.added);
        print_group("Replaced by a newer version, since you had not edited them", update.refreshed);
        print_group("Kept as you edited them (`reset` gives the newer version)", update.kept);
        fmt::print("{} is up to date.\n", shown);
        return kAllIsWell;
    }

private:
    static void print_group(const char* heading, const std::vector<std::string>& ids) {
        if (!ids.empty()) fmt::print("{}: {}\n", heading, fmt::join(ids, ", "));
    }

    std::string folder_;
};

const Registration<InitCommand> kInit{"init", Audience::Learner, "Make a workspace, or update one and keep your edits"};

}  // namespace
}  // namespace clinic::cli
