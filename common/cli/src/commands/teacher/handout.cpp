#include "clinic/grading/handout.hpp"

#include <fmt/core.h>

#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class HandoutCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("assignment", assignment_, "ASSIGNMENT", "The assignment's TOML file", true);
        arguments.text("--out", destination_, "PATH", "A new folder, or a .zip; with --roster, a folder for the zips",
                       true);
        arguments.text("--roster", roster_, "CSV", "Make ID.zip for each student of this roster or gradebook");
        arguments.example("clinic handout week1.toml --out week1.zip");
    }

    int run(Context& context) override {
        const grading::Assignment assignment = grading::load_assignment(assignment_, context.sources_added_to({}));
        for (const std::string& warning : grading::warnings_about_tags(assignment))
            remark("warning: " + report::printable(warning));
        const std::string lessons = counted(assignment.tasks.size(), "lesson");
        if (roster_.empty()) {
            grading::write_handout(assignment, destination_);
            fmt::print("{} holds {}, with no solution and no seed.\n", destination_, lessons);
            return kAllIsWell;
        }
        const grading::Roster roster = grading::read_roster(roster_);
        grading::write_handouts(assignment, roster, destination_);
        for (const grading::Task& task : assignment.tasks) {
            if (assignment.variants && !grading::is_personal(assignment, task))
                remark(fmt::format("`{}` has no variants, so everyone gets the same.", task.lesson.id));
        }
        fmt::print("{} holds {} of {}, with no solution and no seed.\n", destination_,
                   counted(roster.size(), "handout"), lessons);
        return kAllIsWell;
    }

private:
    std::string assignment_;
    std::string destination_;
    std::string roster_;
};

const Registration<HandoutCommand> kHandout{"handout"};

}  // namespace
}  // namespace clinic::cli
