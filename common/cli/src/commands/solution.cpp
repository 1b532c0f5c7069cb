#include <fmt/core.h>

#include "clinic/support/process.hpp"
#include "command.hpp"
#include "markdown.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class SolutionCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.lesson(name_);
        arguments.flag("--diff", only_diff_, "Leave out the explanation");
    }

    int run(Context& context) override {
        // Moving on would give away a lesson that has not been tried yet.
        const workbook::Lesson& lesson = context.lesson(name_, Context::WhenDone::Stay);
        if (!std::filesystem::exists(lesson.solution())) {
            throw std::runtime_error(
                fmt::format("`{}` came without its solution. Try `{} hint`.", lesson.id, program_name()));
        }
        const support::ProcessResult diff =
            support::run_process({{"diff", "-u", "--label", "a/" + lesson.file, "--label", "b/" + lesson.file,
                                   lesson.original(), lesson.solution()}});
        if (diff.exit_code != 0 && diff.exit_code != 1) throw std::runtime_error("`diff` failed: " + diff.errors);

        const report::TextStyle style = style_for(stdout);
        for (const std::string& line : lines_of(diff.output)) {
            const bool changed = line.starts_with('+') || line.starts_with('-');
            fmt::print("{}\n", changed ? paint(line, line.starts_with('+') ? Role::Good : Role::Bad, style) : line);
        }
        if (!only_diff_)
            fmt::print("\n{}", render_page(lesson.solution_folder() / "README.md", context.language(), style));
        return kAllIsWell;
    }

private:
    std::string name_;
    bool only_diff_ = false;
};

const Registration<SolutionCommand> kSolution{"solution", Audience::Learner,
                                              "Show the fix as a diff, and why the program broke"};

}  // namespace
}  // namespace clinic::cli
