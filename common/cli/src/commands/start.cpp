#include <fmt/core.h>

#include "command.hpp"
#include "live/session.hpp"
#include "live/terminal.hpp"
#include "markdown.hpp"
#include "output.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

class StartCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("lesson", name_, "LESSON", "Its id; the next unfinished one unless given");
        arguments.backend(check_.backend);
    }

    int run(Context& context) override {
        const workbook::Lesson& lesson = context.lesson(name_);
        context.workspace().set_current(lesson);
        if (Terminal::is_available()) {
            run_live(context, lesson, check_.backend);
        } else {
            check_once(context, lesson);
        }
        return kAllIsWell;
    }

private:
    void check_once(Context& context, const workbook::Lesson& lesson) const {
        fmt::print("{}\n", render_page(lesson.folder() / "README.md", context.language(), style_for(stdout)));
        const std::string clinic = program_name();
        if (check_.run(context, lesson) != kAllIsWell) {
            fmt::print(
                "\nEdit {0}, then run `{1}` again.\nStuck? `{1} hint` gives a hint, and `{1} read --primer` the "
                "background.\n",
                workbook::shown_path(context.workspace().file_of(lesson)), clinic);
        } else if (const workbook::Lesson* next = context.workspace().next_unfinished(context.catalog())) {
            fmt::print("\n`{0} solution {1}` says why it broke. Run `{0}` again for the next lesson, {2}.\n", clinic,
                       lesson.id, next->id);
        } else {
            fmt::print("\nEvery lesson is done. `{} run FILE.cu` checks programs of your own.\n", clinic);
        }
    }

    std::string name_;
    LessonCheck check_;
};

const Registration<StartCommand> kStart{"start", Audience::Learner, "Open a lesson, and check it on every save"};

}  // namespace
}  // namespace clinic::cli
