#include <fmt/core.h>

#include "command.hpp"
#include "output.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

class HintCommand : public Command {
public:
    void declare(Arguments& arguments) override { arguments.lesson(name_); }

    int run(Context& context) override {
        const workbook::Lesson& lesson = context.lesson(name_);
        const std::size_t seen = context.workspace().reveal_hint(lesson);
        fmt::print("{} ({})\n\n{}", report::printable(lesson.title), report::printable(lesson.id),
                   render_hints(lesson, seen, style_for(stdout)));
        return kAllIsWell;
    }

private:
    std::string name_;
};

const Registration<HintCommand> kHint{"hint", Audience::Learner, "Show the next hint"};

}  // namespace
}  // namespace clinic::cli
