#include "clinic/runner/sandbox.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "clinic/runner/execution.hpp"
#include "clinic/runner/machine.hpp"
#include "clinic/support/files.hpp"
#include "clinic/toolchain/installation.hpp"
#include "clinic/toolchain/supply.hpp"

namespace clinic::runner {
namespace {

namespace fs = std::filesystem;

constexpr Limits kCompilerLimits{.cpu_seconds = 30,
                                 .wall_seconds = 600,
                                 .memory_bytes = std::uint64_t{1} << 30,
                                 .file_bytes = std::uint64_t{128} << 20};

void offer(std::vector<fs::path>& paths, const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && std::count(paths.begin(), paths.end(), path) == 0) paths.push_back(path);
}

/// Never a whole prefix: an installed workbook keeps its solutions in share/.
void offer_below(std::vector<fs::path>& paths, const fs::path& prefix, std::initializer_list<const char*> names) {
    for (const char* name : names) offer(paths, prefix / name);
}

std::vector<fs::path> tool_prefixes() {
    std::vector<fs::path> prefixes{"/usr", "/usr/local", "/"};
    for (const auto& tool : {toolchain::find_clang(), toolchain::find_nvcc()}) {
        if (!tool) continue;
        offer(prefixes, tool->parent_path().parent_path());
        offer(prefixes, fs::canonical(*tool).parent_path().parent_path());
    }
    if (const auto toolkit = toolchain::find_toolkit()) offer(prefixes, *toolkit);
    return prefixes;
}

void add_option(std::vector<std::string>& words, const char* option, const std::vector<fs::path>& paths) {
    for (const fs::path& path : paths) words.insert(words.end(), {option, path.string()});
}

/// Root's cache usually lies in a closed home, where the sandbox's user could not read the precompiled headers.
void use_cache_that_others_can_read() {
    bool is_open = true;
    for (fs::path folder = toolchain::cache_folder(); folder.has_relative_path(); folder = folder.parent_path())
        is_open &= (fs::status(folder).permissions() & fs::perms::others_exec) != fs::perms::none;
    if (is_open || geteuid() != 0) return;
    static const support::TemporaryFolder kForThisRun;
    fs::permissions(kForThisRun.path(), fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
    setenv("CLINIC_CACHE", kForThisRun.path().c_str(), 1);
}

}  // namespace

Sandbox::Sandbox(std::string isolation, bool with_gpu) : isolation_(std::move(isolation)), with_gpu_(with_gpu) {
    const toolchain::Installation& ours = toolchain::installation();
    for (const fs::path& prefix : tool_prefixes()) {
        offer_below(for_programs_, prefix, {"lib", "lib64"});
        offer_below(for_compilers_, prefix, {"bin", "libexec", "include", "nvvm", "targets"});
        // Where conda's compilers keep the C library.
        offer_below(for_compilers_, prefix, {"x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"});
        if (with_gpu_) offer_below(for_programs_, prefix, {"compute-sanitizer", "extras"});
    }
    // Containers keep the driver in a folder of its own.
    if (const auto driver = with_gpu_ ? toolchain::find_driver() : std::nullopt) {
        offer(for_programs_, driver->parent_path());
        offer(for_programs_, fs::canonical(*driver).parent_path());
    }
    offer(for_programs_, "/etc/ld.so.cache");
    // Debian's compilers and its BLAS are reached through these links.
    offer(for_programs_, "/etc/alternatives");
    offer_below(for_programs_, ours.prefix, {"lib", "libraries"});
    for (const fs::path& path : {ours.cuda_headers, ours.header_aliases, ours.gpu_sources}) {
        offer(for_compilers_, path);
    }
    if (const auto cccl = toolchain::find_cccl()) offer(for_compilers_, *cccl);
    const fs::path precompiled_headers = toolchain::cache_folder() / "preludes";
    fs::create_directories(precompiled_headers);
    offer(for_compilers_, precompiled_headers);
    fs::create_directories(toolchain::supplied_folder());
    offer(for_programs_, toolchain::supplied_folder());
}

Sandbox Sandbox::open(const std::string& isolation, const std::string& backend) {
    std::vector<std::string> candidates{"bubblewrap", "landlock+user", "landlock", "user"};
    if (isolation == "none" || std::count(candidates.begin(), candidates.end(), isolation) != 0) {
        candidates = {isolation};
    } else if (isolation != "auto") {
        throw std::runtime_error(fmt::format(
            "there is no isolation `{}`. Choose auto, bubblewrap, landlock+user, landlock, user or none.", isolation));
    }
    usable_backend(backend);
    std::string failures;
    for (const std::string& candidate : candidates) {
        if (candidate.ends_with("user")) use_cache_that_others_can_read();
        Sandbox sandbox(candidate, backend == "gpu");
        const std::string failure = sandbox.trial_failure();
        if (failure.empty()) return sandbox;
        failures += fmt::format("  {}: {}\n", candidate, failure.substr(0, failure.find('\n')));
    }
    throw NoSandbox(
        fmt::format("no sandbox works here, so nothing was graded.\n{}Install bubblewrap (sudo apt-get install "
                    "bubblewrap), or, for `user`, keep Kernel Clinic where any user can read it. "
                    "On a machine with nothing to lose, `--isolation none` does without.",
                    failures),
        failures);
}

bool Sandbox::hides_files() const { return isolation_ != "user" && isolation_ != "none"; }

bool Sandbox::offers(const fs::path& path) const {
    const std::string name = path.lexically_normal().string() + '/';
    const auto holds = [&name](const fs::path& folder) { return name.starts_with(folder.string() + '/'); };
    return std::any_of(for_programs_.begin(), for_programs_.end(), holds) ||
           std::any_of(for_compilers_.begin(), for_compilers_.end(), holds);
}

std::vector<std::string> Sandbox::helper_command() const {
    std::vector<std::string> words{toolchain::installation().prefix / "lib/clinic-sandbox", "--isolation", isolation_};
    add_option(words, "--system", for_programs_);
    return words;
}

std::vector<std::string> Sandbox::wrapper() const {
    std::vector<std::string> words = helper_command();
    if (with_gpu_) {
        // NVIDIA's tools are programs of their own, and leave their records beside the executable.
        add_option(words, "--system", for_compilers_);
        words.insert(words.end(), {"--role", "gpu-program", "--write", ".", "--"});
    } else {
        words.insert(words.end(), {"--role", "program", "--read", ".", "--"});
    }
    return words;
}

support::ProcessResult Sandbox::run_step(support::Command command) const {
    std::vector<std::string> words = helper_command();
    add_option(words, "--system", for_compilers_);
    words.insert(words.end(), {"--role", "compiler", "--read", "."});
    constexpr std::string_view kOutputVariable = "TMPDIR=";
    for (const std::string& entry : command.environment) {
        if (entry.starts_with(kOutputVariable)) add_option(words, "--write", {entry.substr(kOutputVariable.size())});
    }
    words.emplace_back("--");
    command.arguments.insert(command.arguments.begin(), words.begin(), words.end());
    support::ProcessResult result = supervise(std::move(command), kCompilerLimits).process;
    // Now, while the step's files still take their room.
    if (!result.succeeded()) require_room_on_disk();
    return result;
}

std::string Sandbox::trial_failure() const {
    // An answer that runs on a GPU goes through the CPU checker too.
    const std::string failure = trial_failure("cpu");
    return failure.empty() && with_gpu_ ? trial_failure("gpu") : failure;
}

std::string Sandbox::trial_failure(const std::string& backend_name) const {
    const support::TemporaryFolder sources;
    const support::TemporaryFolder output;
    support::write_file(sources.path() / "trial.cu",
                        "__global__ void idle() {}\n"
                        "int main() { idle<<<1, 1>>>(); return cudaDeviceSynchronize(); }\n");
    const auto backend = usable_backend(backend_name);
    std::string first_complaint;
    const auto step = [&](const support::Command& command) {
        support::ProcessResult result = run_step(command);
        if (!result.succeeded() && first_complaint.empty()) first_complaint = result.errors + result.output;
        return result;
    };
    const toolchain::Build build = backend->build(
        {.sources = {"trial.cu"}, .directory = sources.path(), .output_folder = output.path(), .run_step = step});
    if (interrupted()) throw Interrupted();
    if (!build.succeeded()) return "a program cannot be built: " + first_complaint;
    const Execution run =
        execute(*backend, build, {.directory = output.path(), .limits = {.wall_seconds = 120}, .wrapper = wrapper()});
    if (interrupted()) throw Interrupted();
    const bool has_run = run.exit_code == 0 && run.observation.outcome == report::Outcome::Exited;
    return has_run ? "" : "a program cannot be run: " + run.errors;
}

}  // namespace clinic::runner
