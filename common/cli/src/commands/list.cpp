#include <fmt/core.h>

#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class ListCommand : public Command {
public:
    void declare(Arguments& arguments) override { arguments.flag("--json", json_, "Print JSON"); }

    int run(Context& context) override {
        const workbook::Catalog& catalog = context.catalog();
        const workbook::Workspace* workspace = context.existing_workspace();
        if (json_) {
            fmt::print("{}", workbook::list_as_json(catalog, workspace));
        } else {
            print_table(catalog, workspace != nullptr ? workspace->progress() : workbook::Progress{});
        }
        for (const workbook::BrokenLesson& lesson : catalog.broken()) remark(lesson.message);
        return catalog.broken().empty() ? kAllIsWell : kNotCarriedOut;
    }

private:
    static void print_table(const workbook::Catalog& catalog, const workbook::Progress& progress) {
        const report::TextStyle style = style_for(stdout);
        std::string chapter;
        std::size_t done = 0;
        for (const workbook::Lesson& lesson : catalog.lessons()) {
            if (lesson.chapter != chapter)
                fmt::print("{}\n", paint(report::printable(lesson.chapter), Role::Strong, style));
            chapter = lesson.chapter;
            const bool is_done = progress.of(lesson).done;
            done += is_done ? 1 : 0;
            fmt::print("  {} {:44} {}\n", is_done ? paint("[x]", Role::Good, style) : "[ ]",
                       report::printable(lesson.title), report::printable(lesson.id));
        }
        fmt::print("\n{} of {} done. Open any with: {} start LESSON\n", done, catalog.lessons().size(), program_name());
    }

    bool json_ = false;
};

const Registration<ListCommand> kList{"list", Audience::Learner, "List the lessons, with your progress"};

}  // namespace
}  // namespace clinic::cli
