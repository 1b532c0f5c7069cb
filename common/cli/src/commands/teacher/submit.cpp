#include <fmt/core.h>

#include "clinic/grading/handout.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

class SubmitCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("--out", zip_, "FILE", "The zip to write; submission.zip unless given");
        arguments.example("clinic submit");
    }

    int run(Context& context) override {
        const grading::Packed packed = grading::pack_submission(context.workspace(), context.catalog(), zip_);
        for (const std::string& file : packed.files) fmt::print("  {}\n", report::printable(file));
        for (const std::string& warning : packed.warnings) remark("warning: " + warning);
        fmt::print("Packed {} into {}. Nothing was sent: hand that file in.\n", counted(packed.files.size(), "file"),
                   zip_);
        return kAllIsWell;
    }

private:
    std::string zip_ = "submission.zip";
};

const Registration<SubmitCommand> kSubmit{"submit"};

}  // namespace
}  // namespace clinic::cli
