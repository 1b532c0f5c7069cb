#include <fmt/core.h>

#include "command.hpp"
#include "kinds.hpp"
#include "markdown.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class ExplainCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("kind", name_, "KIND", "The word in brackets at the end of a finding");
        arguments.example("clinic explain race");
    }

    int run(Context& context) override {
        if (name_.empty()) {
            fmt::print("`{} explain KIND` knows these kinds:\n", program_name());
            for (const std::string& name : kind_names()) fmt::print("  {}\n", name);
            return kAllIsWell;
        }
        std::erase_if(name_, [](char letter) { return letter == '[' || letter == ']'; });
        const auto page = workbook::stock_root() / fmt::format("docs/findings/{}.md", slug(kind_or_complain(name_)));
        const std::string text = render_page(page, context.language(), style_for(stdout));
        if (text.empty()) throw std::runtime_error(page.string() + " is missing. Install Kernel Clinic again.");
        fmt::print("{}", text);
        return kAllIsWell;
    }

private:
    std::string name_;
};

const Registration<ExplainCommand> kExplain{"explain", Audience::Programmer,
                                            "Show the manual's page on a kind of finding"};

}  // namespace
}  // namespace clinic::cli
