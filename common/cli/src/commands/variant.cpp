#include <fmt/core.h>

#include "clinic/workbook/variants.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class VariantCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("lesson", name_, "LESSON", "Its id", true);
        arguments.text("folder", folder_, "DIR", "The pack that receives it; it may be new", true);
        arguments.text("--key", key_, "TEXT", "Picks the variant; the same key gives the same one");
        arguments.example("clinic variant heat-solver trial --key first");
    }

    int run(Context& context) override {
        const workbook::Lesson& lesson = context.catalog().find(name_);
        const workbook::Variant variant = workbook::make_variant(lesson, key_, folder_);
        fmt::print("Made {}, one of {} variants.\nTask: {}\nBugs: {}\n",
                   report::printable(workbook::shown_path(variant.lesson.folder())),
                   workbook::count_variants(lesson).variants, report::printable(variant.task),
                   variant.bugs.empty() ? "as in the public lesson" : report::printable(variant.bugs));
        return kAllIsWell;
    }

private:
    std::string name_;
    std::string folder_;
    std::string key_;
};

const Registration<VariantCommand> kVariant{"variant", Audience::Teacher, "Write out one variant of a lesson"};

}  // namespace
}  // namespace clinic::cli
