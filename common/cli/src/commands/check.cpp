#include <fmt/core.h>

#include <algorithm>

#include "command.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.lesson(name_);
        arguments.text("--file", check_.file, "FILE", "Check this file, and record no progress");
        arguments.flag("--all", all_, "Check every lesson, one line for each");
        check_.files.declare(arguments);
        arguments.backend(check_.backend);
        arguments.text("--seed", check_.seed, "TEXT", "Use other test data");
        arguments.number("--timeout", check_.timeout, "SECONDS", "CPU time for each call; 5 unless given");
        arguments.flag("--hidden", check_.with_hidden, "Also run the lesson's hidden cases, if you have them");
        arguments.flag("--catch2", check_.catch_output, "Show Catch2's own output");
        arguments.example("clinic check byte-count --file mine.cu");
    }

    int run(Context& context) override {
        if (all_) return check_all(context);
        if (name_.empty() && !check_.file.empty()) name_ = lesson_of_file(context.catalog());
        const workbook::Lesson& lesson = context.lesson(name_);
        // `clinic check some/where/vector_add.cu` means that very file.
        if (check_.file.empty() && name_.ends_with(".cu") && std::filesystem::exists(name_)) {
            const workbook::Workspace* workspace = context.existing_workspace();
            std::error_code ignored;
            if (workspace == nullptr || !std::filesystem::equivalent(name_, workspace->file_of(lesson), ignored)) {
                check_.file = name_;
            }
        }
        if (check_.file.empty()) context.workspace().set_current(lesson);
        return check_.run(context, lesson);
    }

private:
    std::string lesson_of_file(const workbook::Catalog& catalog) const {
        for (const workbook::Lesson& lesson : catalog.lessons()) {
            if (lesson.file == std::filesystem::path(check_.file).filename()) return lesson.id;
        }
        throw std::runtime_error(
            fmt::format("say which lesson this file answers: `clinic check LESSON --file {0}`.\n"
                        "For a program of your own: `clinic run {0}`.",
                        shell_word(check_.file)));
    }

    int check_all(Context& context) {
        if (!name_.empty() || !check_.file.empty() || !check_.files.json.empty() || !check_.files.html.empty()) {
            throw std::runtime_error("--all takes no lesson, file or report.");
        }
        check_.brief = true;
        int status = kAllIsWell;
        for (const workbook::Lesson& lesson : context.catalog().lessons()) {
            status = std::max(status, check_.run(context, lesson));
        }
        return status;
    }

    std::string name_;
    bool all_ = false;
    LessonCheck check_;
};

const Registration<CheckCommand> kCheck{"check", Audience::Learner, "Run a lesson's tests and the checker, once"};

}  // namespace
}  // namespace clinic::cli
