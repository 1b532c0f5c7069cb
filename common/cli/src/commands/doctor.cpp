#include <fmt/core.h>

#include "clinic/toolchain/backend.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/supply.hpp"
#include "command.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

struct Package {
    const char* apt;
    const char* dnf;
    const char* pacman;
};

std::string install_command(const Package& package) {
    if (support::find_program("dnf")) return fmt::format("sudo dnf install {}", package.dnf);
    if (support::find_program("pacman")) return fmt::format("sudo pacman -S {}", package.pacman);
    return fmt::format("sudo apt-get install {}", package.apt);
}

class DoctorCommand : public Command {
public:
    int run(Context& context) override {
        fmt::print("Kernel Clinic {}, in {}\n\n", workbook::version(), toolchain::installation().prefix.string());
        const auto clang = toolchain::find_clang();
        const auto cpu_lacks = toolchain::make_backend("cpu")->missing();
        needed("Clang", clang.has_value(), clang ? describe(*clang) : "not found");
        needed("CPU back end", !cpu_lacks, cpu_lacks.value_or("ready"));
        const workbook::Catalog& catalog = context.catalog();
        needed(
            "lessons", catalog.broken().empty() && !catalog.lessons().empty(),
            catalog.broken().empty() ? counted(catalog.lessons().size(), "lesson") : catalog.broken().front().message);
        needed("cache", true, toolchain::cache_folder());

        const workbook::Workspace* workspace = context.existing_workspace();
        optional("workspace", workspace != nullptr,
                 workspace != nullptr ? workspace->root().string() : "Make one with: " + program_name() + " init DIR");
        const auto nvcc = toolchain::find_nvcc();
        optional("nvcc", nvcc.has_value(),
                 nvcc ? nvcc->string() : "For a real GPU: https://developer.nvidia.com/cuda-downloads");
        const auto gpu_lacks = toolchain::make_backend("gpu")->missing();
        optional("GPU back end", !gpu_lacks, gpu_lacks.value_or("ready"));
        const auto cccl = toolchain::find_cccl();
        constexpr const char* kOnFirstUse = "Fetched when a program first needs it";
        optional("Thrust, CUB", cccl.has_value(), cccl ? cccl->string() : kOnFirstUse);
        const bool has_blas =
            toolchain::has_system_blas() || std::filesystem::exists(toolchain::supplied_folder() / "blas");
        optional("BLAS", has_blas, has_blas ? "For cuBLAS" : kOnFirstUse);
        optional_program("gdb", "`debug`", {"gdb", "gdb", "gdb"});
        optional_program("patch", "`verify`", {"patch", "patch", "patch"});
        optional_program("bwrap", "the sandbox of `grade`", {"bubblewrap", "bubblewrap", "bubblewrap"});

        fmt::print("\n{}\n",
                   ready_ ? "Everything that the lessons need is here." : "The lessons need what is marked MISSING.");
        return ready_ ? kAllIsWell : kNotCarriedOut;
    }

private:
    static std::string describe(const std::filesystem::path& program) {
        const std::string version = support::run_process({{program, "--version"}}).output;
        return fmt::format("{}: {}", program.string(), version.substr(0, version.find('\n')));
    }

    void line(std::string_view state, Role role, std::string_view name, const std::string& detail) const {
        const std::string text =
            fmt::format("{} {:13} {}", paint(fmt::format("{:8}", state), role, style_), name, detail);
        for (const std::string& part : wrapped(text, style_.width, std::string(23, ' '))) fmt::print("{}\n", part);
    }

    void needed(std::string_view name, bool present, const std::string& detail) {
        line(present ? "ok" : "MISSING", present ? Role::Good : Role::Bad, name, detail);
        ready_ &= present;
    }

    void optional(std::string_view name, bool present, const std::string& detail) const {
        line(present ? "ok" : "optional", present ? Role::Good : Role::Faint, name, detail);
    }

    void optional_program(const char* name, const char* purpose, const Package& package) const {
        const auto path = support::find_program(name);
        optional(name, path.has_value(),
                 path ? path->string() : fmt::format("For {}: {}", purpose, install_command(package)));
    }

    report::TextStyle style_ = style_for(stdout);
    bool ready_ = true;
};

const Registration<DoctorCommand> kDoctor{"doctor", Audience::Programmer,
                                          "Say what this machine has, and how to get what it lacks"};

}  // namespace
}  // namespace clinic::cli
