#include <fmt/core.h>

#include "command.hpp"

namespace clinic::cli {
namespace {

class ResetCommand : public Command {
public:
    void declare(Arguments& arguments) override { arguments.lesson(name_); }

    int run(Context& context) override {
        const workbook::Lesson& lesson = context.lesson(name_, Context::WhenDone::Stay);
        const auto kept = context.workspace().reset(lesson);
        fmt::print("{} is the original{}.\n", workbook::shown_path(context.workspace().file_of(lesson)),
                   kept ? " again" : " already");
        if (kept) fmt::print("Your version is kept as {}.\n", workbook::shown_path(*kept));
        return kAllIsWell;
    }

private:
    std::string name_;
};

const Registration<ResetCommand> kReset{"reset", Audience::Learner,
                                        "Put the original file back, and keep a copy of yours"};

}  // namespace
}  // namespace clinic::cli
