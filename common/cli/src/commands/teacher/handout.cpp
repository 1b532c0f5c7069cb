// Make the students' copy of an assignment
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
        arguments.text("--out", destination_, "PATH", "A new folder, or a .zip", true);
        arguments.example("clinic handout week1.toml --out week1.zip");
    }

    int run(Context& context) override {
        const grading::Assignment assignment = grading::load_assignment(assignment_, context.sources_added_to({}));
        grading::write_handout(assignment, destination_);
        fmt::print("{} holds {}, with no solution and no seed.\n", destination_,
                   counted(assignment.tasks.size(), "lesson"));
        return kAllIsWell;
    }

private:
    std::string assignment_;
    std::string destination_;
};

const Registration<HandoutCommand> kHandout{"handout", Audience::Teacher, "Make the students' copy of an assignment"};

}  // namespace
}  // namespace clinic::cli
