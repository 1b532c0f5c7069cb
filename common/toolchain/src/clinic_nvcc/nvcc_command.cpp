#include "clinic/toolchain/nvcc_command.hpp"

#include <fmt/core.h>

#include <ostream>
#include <stdexcept>
#include <utility>

#include "clinic/report/text.hpp"
#include "clinic/support/files.hpp"
#include "clinic_nvcc/options.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNvccHelp = R"(usage: clinic-nvcc [nvcc's options] FILE...

Builds CUDA programs for Kernel Clinic's checking CPU back end, so that a Makefile
needs no GPU and no CUDA Toolkit:  make NVCC=clinic-nvcc

The programs print their findings, and exit with status 1 when one is an error.
Options that choose a GPU or tune its code are accepted and ignored.
)";

// Makefiles read the release from the second line.
constexpr std::string_view kNvccVersion =
    "clinic-nvcc: Kernel Clinic's stand-in for nvcc\nCuda compilation tools, release 13.0, V13.0.0\n";

std::string for_make(std::string_view path) {
    std::string escaped;
    for (const char character : path) {
        if (character == ' ' || character == '#') escaped += '\\';
        if (character == '$') escaped += '$';
        escaped += character;
    }
    return escaped;
}

class NvccCommand {
public:
    NvccCommand(NvccOptions options, std::ostream& output, std::ostream& errors)
        : options_(std::move(options)), request_(options_.request), output_(output), errors_(errors) {
        request_.output_folder = scratch_.path();
    }

    int run() {
        const NvccAction action = options_.action;
        if (action == NvccAction::Help || action == NvccAction::Version) {
            output_ << (action == NvccAction::Help ? kNvccHelp : kNvccVersion);
            return 0;
        }
        check_files();
        // Objects already hold their device code, so there is nothing left for a device link to add.
        if (action == NvccAction::DeviceLink) {
            join_objects(request_, {}, output_or("a_dlink.o"));
            return 0;
        }
        support::Words objects;
        for (const Unit& unit : options_.units) {
            if (const int status = compile(unit, objects); status != 0) return status;
        }
        if (action == NvccAction::Compile || action == NvccAction::ListDependencies) return 0;
        if (action == NvccAction::Archive) {
            objects.insert(objects.begin(), {"ar", "rcs", output_or("a.a")});
            fs::remove(output_or("a.a"));
            return run_tool(objects);
        }
        if (uses_openmp_) objects.emplace_back("-fopenmp");
        const fs::path program = fs::absolute(output_or("a.out"));
        const int status = show(link_program(request_, objects, program));
        if (status != 0 || action != NvccAction::Run) return status;
        options_.run_arguments.insert(options_.run_arguments.begin(), program.string());
        return run_tool(options_.run_arguments);
    }

private:
    std::string output_or(const fs::path& usual) const {
        return options_.output.empty() ? (options_.output_folder / usual).string() : options_.output;
    }

    void check_files() const {
        if (options_.units.empty()) throw std::runtime_error("no input files. See clinic-nvcc --help.");
        if (options_.action == NvccAction::Compile && options_.units.size() > 1 && !options_.output.empty()) {
            throw std::runtime_error("-o cannot name the objects of several sources");
        }
        for (const Unit& unit : options_.units) {
            std::error_code ignored;
            if (!fs::exists(unit.source, ignored)) throw std::runtime_error("there is no file " + unit.source);
            if (fs::equivalent(unit.source, options_.output, ignored)) {
                throw std::runtime_error("-o would overwrite the input " + unit.source);
            }
        }
    }

    static int run_tool(const support::Words& arguments) {
        return support::run_process({.arguments = arguments, .inherit_streams = true}).succeeded() ? 0 : 1;
    }

    int show(const Build& build) const {
        errors_ << report::render(build.findings);
        if (build.problem) errors_ << report::render(*build.problem);
        if (build.outcome == report::Outcome::Unsupported) return 2;
        return build.succeeded() ? 0 : 1;
    }

    int compile(const Unit& unit, support::Words& objects) {
        if (unit.language == Language::Object) {
            objects.push_back(unit.source);
            return 0;
        }
        const Compiled compiled = compile_as_nvcc_does(request_, unit);
        if (const int status = show(compiled.build); status != 0) return status;
        support::append(objects, compiled.objects);
        uses_openmp_ = uses_openmp_ || compiled.uses_openmp;

        const fs::path usual = fs::path(unit.source).filename().replace_extension(".o");
        if (options_.action == NvccAction::ListDependencies) {
            rules_ += rule((options_.output_folder / usual).string(), compiled.dependencies);
            const std::string file = options_.dependency_file.empty() ? options_.output : options_.dependency_file;
            if (!file.empty()) support::write_file(file, rules_);
            if (file.empty()) output_ << std::exchange(rules_, "");
            return 0;
        }
        const std::string made = output_or(usual);
        if (options_.action == NvccAction::Compile && made != "/dev/null") {
            const fs::path joined = request_.output_folder / (unit.stem + ".o");
            join_objects(request_, compiled.objects, joined);
            support::write_file(made, support::read_file(joined).value_or(""));
        }
        if (options_.write_dependencies) {
            support::write_file(options_.dependency_file.empty() ? fs::path(made).replace_extension(".d")
                                                                 : fs::path(options_.dependency_file),
                                rule(made, compiled.dependencies));
        }
        return 0;
    }

    std::string rule(const std::string& made, const support::Words& dependencies) const {
        std::string text = (options_.dependency_target.empty() ? for_make(made) : options_.dependency_target) + ":";
        for (const std::string& file : dependencies) text += " " + for_make(file);
        text += "\n";
        for (std::size_t header = 1; options_.phony_dependencies && header < dependencies.size(); ++header) {
            text += for_make(dependencies[header]) + ":\n";
        }
        return text;
    }

    NvccOptions options_;
    BuildRequest& request_;
    std::ostream& output_;
    std::ostream& errors_;
    support::TemporaryFolder scratch_;
    std::string rules_;
    bool uses_openmp_ = false;
};

}  // namespace

int run_nvcc_command(const std::vector<std::string>& arguments, std::ostream& output, std::ostream& errors) {
    try {
        return NvccCommand(read_nvcc_options(arguments), output, errors).run();
    } catch (const std::exception& error) {
        errors << "clinic-nvcc: " << report::printable(error.what()) << '\n';
        return 2;
    }
}

}  // namespace clinic::toolchain
