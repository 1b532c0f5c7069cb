#include <fmt/core.h>

#include "command.hpp"
#include "markdown.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class ReadCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.lesson(name_);
        arguments.flag("--primer", primer_, "Show the primer of its chapter");
    }

    int run(Context& context) override {
        const std::filesystem::path folder = context.lesson(name_).folder();
        const std::filesystem::path page = (primer_ ? folder.parent_path() : folder) / "README.md";
        if (!std::filesystem::exists(page)) throw std::runtime_error(page.string() + " is missing.");
        fmt::print("{}", render_page(page, context.language(), style_for(stdout)));
        return kAllIsWell;
    }

private:
    std::string name_;
    bool primer_ = false;
};

const Registration<ReadCommand> kRead{"read", Audience::Learner, "Show a lesson's text, or its chapter's primer"};

}  // namespace
}  // namespace clinic::cli
