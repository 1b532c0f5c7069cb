#include <fmt/core.h>
#include <unistd.h>

#include <cctype>
#include <cmath>

#include "clinic/runner/execution.hpp"
#include "command.hpp"
#include "kinds.hpp"
#include "output.hpp"
#include "program.hpp"
#include "verdict.hpp"

namespace clinic::cli {
namespace {

std::uint64_t bytes_named(const std::string& size) {
    char* unit = nullptr;
    const double number = std::strtod(size.c_str(), &unit);
    const std::size_t power = std::string_view("KMGT").find(static_cast<char>(std::toupper(*unit)));
    const std::string_view rest = power != std::string_view::npos ? unit + 1 : unit;
    const double bytes =
        power != std::string_view::npos ? std::ldexp(number, 10 * static_cast<int>(power + 1)) : number;
    if (bytes >= 1 && bytes < 0x1p50 && (rest.empty() || rest == "B" || rest == "iB"))
        return static_cast<std::uint64_t>(bytes);
    throw std::runtime_error(fmt::format("`{}` is not a size. Write it like 512M or 8G.", size));
}

class RunCommand : public BuildingCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.texts("files", request_.sources, "FILE", "The program's .cu, .cpp and .c files", true);
        files_.declare(arguments);
        arguments.backend(backend_);
        arguments.flag("--leak-check", invocation_.settings.leak_check, "Make a leak an error, not a note");
        arguments.flag("--other-order", invocation_.settings.other_order, "Run blocks and threads in another order");
        arguments.flag("--counters", counters_, "Count sectors, bank conflicts and copies");
        arguments.flag("--no-checks", no_checks_, "Just run it");
        arguments.list("--ignore", ignored_, "KIND,...", "Turn kinds of finding off");
        arguments.list("--note", as_notes_, "KIND,...", "Show them, but do not fail");
        arguments.number("--timeout", invocation_.limits.wall_seconds, "SECONDS", "Stop it after this time");
        arguments.text("--device-memory", device_memory_, "SIZE", "The CPU device's memory; 4G unless given");
        arguments.number("--devices", devices_, "N", "The number of simulated GPUs; 1 unless given");
        declare_build_options(arguments, "clinic run main.cu kernels.cu -DN=1000 -- input.txt");
    }

    int run(Context& context) override {
        configure(context);
        refuse_lesson_id(context);
        files_.require_writable();
        const auto backend = runner::usable_backend(backend_);
        runner::catch_interrupts();
        const runner::Result result = runner::build_and_run(*backend, build_request(), invocation_);
        for (const std::string& warning : result.warnings) remark(warning);
        present(result.report);
        files_.write(result.report);
        return exit_status_of(result.report);
    }

private:
    void refuse_lesson_id(Context& context) const {
        const std::string& name = request_.sources.front();
        if (name.find_first_of("./") != std::string::npos || std::filesystem::exists(name)) return;
        for (const workbook::Lesson& lesson : context.catalog().lessons()) {
            if (lesson.id != name) continue;
            throw std::runtime_error(
                fmt::format("`{}` is a lesson, and run takes a file: `clinic run {}`.", name,
                            shell_word(workbook::shown_path(context.workspace().file_of(lesson)))));
        }
    }

    void configure(const Context& context) {
        report::Settings& settings = invocation_.settings;
        if (no_checks_ && counters_) throw std::runtime_error("--counters needs the checks. Leave out --no-checks.");
        settings.checks = !no_checks_;
        settings.pictures = !files_.html.empty();
        settings.counters = counters_ || (settings.pictures && settings.checks);
        settings.progress = isatty(STDERR_FILENO) != 0;
        for (const std::string& name : ignored_) settings.ignored.push_back(kind_or_complain(name));
        for (const std::string& name : as_notes_) settings.as_notes.push_back(kind_or_complain(name));
        if (!device_memory_.empty()) settings.device_bytes = bytes_named(device_memory_);
        if (devices_ < 1 || devices_ > 16 || devices_ != std::floor(devices_))
            throw std::runtime_error("--devices takes a whole number from 1 to 16.");
        if (devices_ != 1 && backend_ != "cpu")
            throw std::runtime_error(
                "--devices is for the CPU back end. CUDA_VISIBLE_DEVICES chooses among real GPUs.");
        settings.devices = static_cast<int>(devices_);
        invocation_.arguments = context.options.program_arguments;
        invocation_.inherit_streams = true;
    }

    void present(const report::Report& report) const {
        const report::TextStyle style = style_for(stderr);
        for (const std::string& complaint : complaints_in(report, style)) fmt::print(stderr, "\n{}", complaint);
        if (counters_ && report.activity) {
            fmt::print(stderr, "\n{}", report::render_counters(*report.activity, style));
        }
        if (report.outcome == report::Outcome::Exited && report.exit_code != 0) {
            remark(fmt::format("{} ended with status {}.", report.file, report.exit_code));
        } else if (report.passed && !no_checks_ && isatty(STDERR_FILENO) != 0) {
            remark(fmt::format("no errors found in {}.", report.file));
        }
    }

    runner::Invocation invocation_;
    ReportFiles files_;
    std::string backend_ = "cpu";
    std::string device_memory_;
    std::vector<std::string> ignored_;
    std::vector<std::string> as_notes_;
    double devices_ = 1;
    bool counters_ = false;
    bool no_checks_ = false;
};

const Registration<RunCommand> kRun{"run", Audience::Programmer, "Build a CUDA program and run it under the checker"};

}  // namespace
}  // namespace clinic::cli
