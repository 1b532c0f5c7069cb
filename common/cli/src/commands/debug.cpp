#include <fmt/core.h>

#include <csignal>

#include "clinic/toolchain/installation.hpp"
#include "clinic/workbook/check.hpp"
#include "command.hpp"
#include "output.hpp"
#include "program.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

class DebugCommand : public BuildingCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.texts("what", request_.sources, "LESSON|FILE",
                        "A lesson, or a program's files; the lesson in hand unless given");
        arguments.text("--file", answer_, "FILE", "For a lesson: use this file in place of yours");
        arguments.texts("--ex", gdb_commands_, "COMMAND", "Run this gdb command at the stop, then quit");
        declare_build_options(arguments, "clinic debug sum.cu --ex 'print threadIdx' --ex 'info locals'");
    }

    int run(Context& context) override {
        const std::vector<std::string> gdb = gdb_command();
        // Ctrl-C is for gdb. Unlike SIG_IGN, a handler is not passed on to it.
        std::signal(SIGINT, [](int) {});
        const std::vector<std::string>& words = request_.sources;
        const bool is_program =
            words.size() > 1 || (words.size() == 1 && std::filesystem::is_regular_file(words.front()));
        return is_program ? debug_program(context, gdb)
                          : debug_lesson(context, words.empty() ? "" : words.front(), gdb);
    }

private:
    std::vector<std::string> gdb_command() const {
        const auto gdb = support::find_program("gdb");
        if (!gdb) throw std::runtime_error("gdb is not installed. `clinic doctor` says how to get it.");
        std::vector<std::string> command{*gdb,          "--quiet",
                                         "--directory", std::filesystem::current_path(),
                                         "--command",   toolchain::installation().data / "first_finding.gdb"};
        if (!gdb_commands_.empty()) command.emplace_back("--batch");
        for (const std::string& text : gdb_commands_) command.insert(command.end(), {"--ex", text});
        command.emplace_back("--args");
        return command;
    }

    static int finish(const report::Report& report, bool stopped) {
        if (stopped) return kProgramAtFault;
        for (const std::string& complaint : complaints_in(report, style_for(stdout))) fmt::print("{}\n", complaint);
        if (report.outcome == report::Outcome::Exited)
            remark("the checker found no error, so there is nowhere to stop.");
        return exit_status_of(report);
    }

    int debug_program(const Context& context, const std::vector<std::string>& gdb) {
        runner::Invocation invocation{.arguments = context.options.program_arguments, .inherit_streams = true};
        invocation.debugger = gdb;
        const report::Report report =
            runner::build_and_run(*runner::usable_backend("cpu"), build_request(), invocation).report;
        return finish(report, runner::has_fault_to_debug(report.outcome, report.findings));
    }

    int debug_lesson(Context& context, const std::string& name, const std::vector<std::string>& gdb) {
        const workbook::Lesson& lesson = context.lesson(name);
        if (answer_.empty()) answer_ = workbook::shown_path(context.workspace().open(lesson));
        workbook::CheckOptions options;
        options.policy.debugger = gdb;
        const report::Report report = workbook::check(lesson, answer_, options).report;
        return finish(report, runner::has_fault_to_debug(report.outcome, report.findings));
    }

    std::string answer_;
    std::vector<std::string> gdb_commands_;
};

const Registration<DebugCommand> kDebug{"debug", Audience::Programmer,
                                        "Open gdb at the first finding, in the faulty thread"};

}  // namespace
}  // namespace clinic::cli
