// Builds with nvcc for the card that is present, and runs under compute-sanitizer.
#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "clinic/support/files.hpp"
#include "clinic/support/symbols.hpp"
#include "clinic/toolchain/installation.hpp"
#include "diagnostics.hpp"
#include "gpu/activity_log.hpp"
#include "gpu/executable.hpp"
#include "gpu/nvcc.hpp"
#include "gpu/sanitizer_report.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kUseTheCpu = " The CPU back end needs none: leave out --backend gpu.";
constexpr std::size_t kMaxRecordBytes = std::size_t{64} << 20;

std::optional<std::string> missing_device() {
    void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
    if (driver == nullptr) return "No NVIDIA driver was found (libcuda.so.1).";
    const auto initialise = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
    const int status = initialise != nullptr ? initialise(0) : -1;
    constexpr int kNoDevice = 100;
    if (status == kNoDevice) return "The NVIDIA driver found no GPU.";
    if (status != 0)
        return fmt::format("The NVIDIA driver could not start a GPU (error {}); nvidia-smi may say why.", status);
    return std::nullopt;
}

std::optional<fs::path> find_sanitizer() {
    if (const std::optional<fs::path> toolkit = find_toolkit()) {
        if (auto beside = support::find_program((*toolkit / "bin/compute-sanitizer").string())) return beside;
    }
    return support::find_program("compute-sanitizer");
}

/// Older versions refuse an option that they do not know.
support::Words sanitizer_options(const fs::path& sanitizer, const std::string& tool) {
    static const std::string help =
        support::run_process({.arguments = {sanitizer.string(), "--help"}, .timeout_seconds = 30}).output;
    support::Words options{sanitizer.string(), "--tool", tool};
    if (support::contains(help, "--require-cuda-init")) support::append(options, {"--require-cuda-init", "no"});
    if (tool == "memcheck") support::append(options, {"--leak-check", "full"});
    return options;
}

/// The functions that call_log.cpp stands in for.
support::Words logged_functions(const fs::path& source) {
    support::Words names;
    for (const std::string& line : support::split(support::read_file(source).value_or(""), '\n')) {
        if (support::starts_with_any(line, "WRAP( CLOCK(")) names.emplace_back(support::between(line, "(", ","));
    }
    return names;
}

support::Words link_options(const BuildRequest& request, const fs::path& call_log) {
    support::Words options = prefixed("-Xlinker=--wrap=", logged_functions(call_log));
    if (needs_device_linking(request)) support::append(options, {"-rdc=true", "-lcudadevrt"});
    for (const std::string& flag : request.link_flags) {
        options.push_back(flag.starts_with("-Wl,") ? "-Xlinker=" + flag.substr(4) : flag);
    }
    support::append(options, prefixed("-Xcompiler=", request.compile_flags));
    support::append(options, prefixed("-l", request.libraries));
    return options;
}

/// The tools report absolute paths. This list, saved beside the program, leads back to the user's names.
fs::path source_list(const fs::path& folder) { return folder / "sources.txt"; }

FileNamer file_namer(const fs::path& build_folder) {
    return [lines = support::split(support::read_file(source_list(build_folder)).value_or(""), '\n')](
               const std::string& path) -> std::optional<std::string> {
        for (std::size_t index = 1; index < lines.size() && !path.empty(); ++index) {
            const fs::path source = (fs::path(lines.front()) / lines[index]).lexically_normal();
            const fs::path file = (fs::path(lines.front()) / path).lexically_normal();
            if (file == source) return lines[index];
            const fs::path below = file.lexically_relative(source.parent_path());
            if (support::is_listed(file.extension().string(), ".h .cuh .hpp .cu") &&
                !below.string().starts_with("..") && !path.starts_with("/usr/")) {
                return (fs::path(lines[index]).parent_path() / below).string();
            }
        }
        return std::nullopt;
    };
}

report::Activity read_activity(const std::string& log, const fs::path& build_folder) {
    const Executable program(build_folder / "program");
    const FileNamer name_file = file_namer(build_folder);
    const auto place = [&](std::uint64_t address) {
        const report::Place found = program.place_of(address);
        const std::optional<std::string> file = name_file(found.file);
        return file ? report::Place{*file, found.line} : report::Place{};
    };
    const auto function_name = [&](std::uint64_t address) { return support::short_name(program.symbol_at(address)); };
    return read_call_log(log, {place, function_name});
}

class GpuBackend : public Backend {
public:
    std::string_view name() const override { return "gpu"; }

    std::optional<std::string> missing() const override {
        if (!find_nvcc()) {
            return fmt::format("The CUDA Toolkit was not found. Install it, or set CLINIC_NVCC to its nvcc.{}",
                               kUseTheCpu);
        }
        if (const std::optional<std::string> lack = missing_device()) return *lack + std::string(kUseTheCpu);
        return std::nullopt;
    }

    Build build(const BuildRequest& request) const override {
        const std::optional<fs::path> nvcc = find_nvcc();
        if (!nvcc) throw std::runtime_error(missing().value_or(""));
        const support::Words flags{"-arch=native", "-g", "-lineinfo"};
        support::Words objects;
        if (const auto problem = compile_with_nvcc(*nvcc, request, flags, objects)) return failed(*problem);

        const fs::path call_log = installation().gpu_sources / "call_log.cpp";
        const fs::path folder = fs::absolute(request.output_folder);
        support::Words command{
            nvcc->string(), "-arch=native", "-std=c++17", "-w", "-o", (folder / "program").string(), call_log.string()};
        support::append(command, objects);
        support::append(command, link_options(request, call_log));
        if (const support::ProcessResult step = run_step(request, command); !step.succeeded()) {
            std::string undefined;
            return failed(first_link_error(step, request, undefined));
        }
        std::string sources = fs::absolute(request.directory / ".").string() + "\n";
        for (const std::string& source : request.sources) sources += source + "\n";
        support::write_file(source_list(folder), sources);
        return {.executable = folder / "program"};
    }

    std::vector<Watch> watches(const Build& build) const override {
        static std::atomic<unsigned> runs{0};
        const std::optional<fs::path> sanitizer = find_sanitizer();
        std::vector<Watch> all;
        for (const char* tool : {"memcheck", "racecheck", "initcheck", "synccheck"}) {
            Watch& watch = all.emplace_back(
                Watch{.tool = tool, .folder = build.executable.parent_path() / fmt::format("run{}", runs++)});
            fs::create_directories(watch.folder);
            if (all.size() == 1) watch.environment = {"CLINIC_CALL_LOG=" + (watch.folder / "calls").string()};
            if (!sanitizer) break;
            watch.prefix = sanitizer_options(*sanitizer, tool);
            support::append(watch.prefix, {"--xml", "--save", (watch.folder / "report.xml").string(), "--log-file",
                                           (watch.folder / "log").string()});
        }
        return all;
    }

    std::optional<std::string> collect(const Watch& watch, report::Observation& observation) const override {
        const fs::path build_folder = watch.folder.parent_path();
        const auto record = [&watch](const char* name) {
            return support::read_file(watch.folder / name, kMaxRecordBytes).value_or("");
        };
        if (!watch.environment.empty()) {
            observation.activity = read_activity(record("calls"), build_folder);
            observation.complete = observation.outcome == report::Outcome::Exited;
        }
        if (!find_sanitizer()) return "compute-sanitizer was not found, so the program ran without it.";
        if (watch.prefix.empty()) return std::nullopt;
        const std::string log = record("log");
        if (const std::optional<std::string> failure = sanitizer_failure(log)) {
            return fmt::format("compute-sanitizer's {} could not watch the program, so it ran without: {}", watch.tool,
                               *failure);
        }
        if (!watch.environment.empty() && observation.outcome == report::Outcome::Exited &&
            support::contains(log, "didn't terminate successfully")) {
            observation.outcome = report::Outcome::Crashed;
            observation.problem = {{}, "the program crashed", "The CPU back end can say where."};
        }
        // Each tool reports failed calls again, and misses what follows a fault that only memcheck explains.
        for (report::Finding& finding : read_sanitizer_report(record("report.xml"), file_namer(build_folder))) {
            const bool memchecks = finding.kind == report::Kind::ApiError || finding.kind == report::Kind::InvalidFree;
            const auto same_place = [&finding](const report::Finding& earlier) {
                return earlier.place == finding.place;
            };
            if (watch.tool == "memcheck" ||
                (!memchecks && std::none_of(observation.findings.begin(), observation.findings.end(), same_place))) {
                observation.findings.push_back(std::move(finding));
            }
        }
        return std::nullopt;
    }
};

}  // namespace

std::unique_ptr<Backend> make_gpu_backend() { return std::make_unique<GpuBackend>(); }

}  // namespace clinic::toolchain
