#include <unistd.h>

#include "clinic/runner/stopwatch.hpp"
#include "clinic/runner/supervision.hpp"
#include "results_options.hpp"

namespace clinic::cli {
namespace {

/// One line that is rewritten in a terminal, and a line for each tenth elsewhere.
void show_progress(const grading::Progress& progress, double seconds) {
    constexpr std::size_t kBarWidth = 30;
    const std::size_t done = progress.done;
    const std::size_t all = progress.distinct;
    if (isatty(STDERR_FILENO) != 0) {
        const std::size_t checked = std::max<std::size_t>(done - progress.reused, 1);
        fmt::print(stderr, "\r\033[K");
        if (done == all) return;
        fmt::print(stderr, "[{:{}}] {} of {}, about {:.0f} s left", std::string(kBarWidth * done / all, '#'), kBarWidth,
                   done, all, seconds / checked * (all - done));
    } else if (all >= 100 && done < all && 10 * done / all != 10 * (done - 1) / all) {
        remark(fmt::format("{} of {} checked", done, all));
    }
}

class GradeCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.text("submissions", submissions_, "SUBMISSIONS",
                       "A folder for each student, or a download from Canvas or Moodle", true);
        arguments.text("--assignment", assignment_, "FILE", "The lessons, points, limits and seed");
        arguments.list("--lessons", lessons_, "ID,...",
                       "Or these, at 10 points each; unless given, all that were sent");
        arguments.text("--roster", roster_, "CSV", "The class: `id` and `name`, or a Canvas or Moodle gradebook");
        arguments.text("--name-encoding", options_.name_encoding, "NAME",
                       "Of file names that are not UTF-8, such as GBK");
        results_.declare(arguments);
        arguments.count("-j,--jobs", options_.jobs, "How many files at once; one for each core unless given");
        arguments.text("--shard", shard_, "I/N", "Only the Ith of N parts of the class, for `merge` to join");
        arguments.text("--student", options_.student, "NAME", "All of SUBMISSIONS is this one student's");
        arguments.text("--platform", platform_, "NAME", "With --student, also write that autograder's result");
        arguments.text("--metadata", metadata_, "JSON", "With --student, the platform's word on who sent it and when");
        arguments.text("--isolation", options_.isolation, "NAME",
                       "bubblewrap, landlock+user, landlock, user or none; the best that works unless given");
        arguments.flag("--nvcc", options_.ask_nvcc, "Fail an answer that passes here and that nvcc refuses");
        arguments.backend(options_.backend);
        arguments.example("clinic grade submissions.zip --assignment week1.toml --gradebook grades.csv --out results");
    }

    int run(Context& context) override {
        if (!platform_.empty() && (options_.student.empty() || shard_ != "1/1"))
            throw std::runtime_error("--platform needs --student, and takes no --shard.");
        if (!metadata_.empty() && options_.student.empty()) throw std::runtime_error("--metadata needs --student.");
        options_.submissions = submissions_;
        options_.roster = roster_;
        options_.metadata = metadata_;
        options_.shard = grading::parse_shard(shard_);
        options_.output = results_.output();
        options_.output.platform = platform_;
        options_.only_lessons_sent = assignment_.empty() && lessons_.empty();
        const runner::Stopwatch stopwatch;
        grading::Progress progress;
        options_.on_progress = [&](const grading::Progress& now) {
            show_progress(progress = now, stopwatch.seconds());
        };

        runner::catch_interrupts();
        try {
            results_.print(grading::grade(assignment(context), options_));
        } catch (const runner::Interrupted&) {
            throw std::runtime_error("interrupted. The same command goes on from here.");
        }
        fmt::print("{} in {:.1f} s: {} checked, {} the same as another, {} known from an earlier run.\n",
                   counted(progress.files, "file"), stopwatch.seconds(), progress.distinct - progress.reused,
                   progress.files - progress.distinct, progress.reused);
        return kAllIsWell;
    }

private:
    grading::Assignment assignment(Context& context) const {
        if (!assignment_.empty()) {
            if (!lessons_.empty()) throw std::runtime_error("give --assignment or --lessons, not both.");
            return grading::load_assignment(assignment_, context.sources_added_to({}));
        }
        // Not the context's catalog: a workspace that we happen to stand in may be a student's, with its own tests.
        const workbook::Catalog catalog(context.sources_added_to({}));
        grading::Assignment assignment{.tasks = grading::tasks_named(catalog, lessons_)};
        if (!lessons_.empty()) return assignment;
        if (!catalog.broken().empty()) throw std::runtime_error(catalog.broken().front().message);
        for (const workbook::Lesson& lesson : catalog.lessons()) assignment.tasks.push_back({lesson});
        return assignment;
    }

    std::string submissions_;
    std::string assignment_;
    std::vector<std::string> lessons_;
    std::string shard_ = "1/1";
    std::string platform_;
    std::string roster_;
    std::string metadata_;
    ResultsOptions results_;
    grading::GradeOptions options_;
};

const Registration<GradeCommand> kGrade{"grade"};

}  // namespace
}  // namespace clinic::cli
