#include <fmt/core.h>

#include "clinic/grading/handout.hpp"
#include "command.hpp"

namespace clinic::cli {
namespace {

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("platform", platform_, "PLATFORM", "gradescope, prairielearn, classroom50, github or slurm",
                       true);
        arguments.text("assignment", assignment_, "ASSIGNMENT", "The assignment's TOML file", true);
        arguments.text("--out", destination_, "PATH", "A new folder, or a .zip", true);
        arguments.text("--sources", sources_, "DIR", "A checkout of Kernel Clinic, if this is an installed copy");
        arguments.text("--roster", roster_, "CSV", "The roster that the handouts were made from, for variants");
        arguments.example("clinic export gradescope week1.toml --out autograder.zip");
    }

    int run(Context& context) override {
        if (sources_.empty()) sources_ = workbook::checkout().value_or(workbook::stock_root());
        const grading::Assignment assignment = grading::load_assignment(assignment_, context.sources_added_to({}));
        const std::string next_step =
            grading::export_autograder(assignment, platform_, sources_, destination_,
                                       roster_.empty() ? grading::Roster{} : grading::read_roster(roster_));
        fmt::print("Made {}. {}\n", destination_, next_step);
        return kAllIsWell;
    }

private:
    std::string platform_;
    std::string assignment_;
    std::string destination_;
    std::string sources_;
    std::string roster_;
};

const Registration<ExportCommand> kExport{"export"};

}  // namespace
}  // namespace clinic::cli
