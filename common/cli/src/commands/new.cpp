#include <fmt/core.h>

#include "clinic/workbook/authoring.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class NewCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("id", id_, "ID", "Small letters, digits and hyphens", true);
        arguments.text("--from", model_, "LESSON", "Start from a copy of this lesson");
        arguments.flag("--problem", problem_, "Start a problem, which the learner writes from a skeleton");
        arguments.text("--chapter", chapter_, "ID", "Its chapter; `extra` unless given");
        arguments.example("clinic new lost-tail --pack my-course --from grid-rounding");
    }

    int run(Context& context) override {
        if (context.options.packs.empty()) {
            throw std::runtime_error("say where the lesson goes, with --pack DIR. The folder may be new.");
        }
        const std::string pack = context.options.packs.front();
        if (!std::filesystem::exists(pack + "/lessons")) context.options.packs.erase(context.options.packs.begin());
        const workbook::Lesson* model = model_.empty() ? nullptr : &context.catalog().find(model_);
        if (problem_ && model != nullptr && !model->is_problem())
            throw std::runtime_error(
                fmt::format("`{}` is no problem. Leave out --from, or name a problem.", model->id));
        const workbook::Lesson lesson =
            workbook::scaffold(pack, workbook::without_number(chapter_), id_, model,
                               problem_ ? workbook::LessonKind::Problem : workbook::LessonKind::Bug);
        fmt::print("Made {}\n and {}\nIt works as it is. Make it yours, then prove it with: {} verify {} --pack {}\n",
                   workbook::shown_path(lesson.folder()), workbook::shown_path(lesson.solution_folder()),
                   program_name(), lesson.id, shell_word(pack));
        return kAllIsWell;
    }

private:
    std::string id_;
    std::string model_;
    std::string chapter_ = "extra";
    bool problem_ = false;
};

const Registration<NewCommand> kNew{"new", Audience::Teacher, "Start a lesson of your own"};

}  // namespace
}  // namespace clinic::cli
