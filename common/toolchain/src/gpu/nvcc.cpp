#include "gpu/nvcc.hpp"

#include <algorithm>

#include "clinic/support/files.hpp"
#include "clinic/toolchain/source_text.hpp"
#include "clinic/toolchain/tokens.hpp"
#include "cpu/objects.hpp"
#include "diagnostics.hpp"
#include "steps.hpp"

namespace clinic::toolchain {
namespace {

constexpr std::string_view kOpenMp = "-Xcompiler=-fopenmp";

/// Whether `<<<` stands in the body of a function that is marked for the device.
bool launches_from_device(std::string_view source) {
    bool is_devices = false;
    int depth = 0;
    for (std::size_t at = 0, end = 0; at < source.size(); at = end) {
        const std::string_view rest = source.substr(at);
        end = at + 1;
        if (rest.starts_with("//")) end = source.find('\n', at);
        if (rest.starts_with("/*")) end = source.find("*/", at + 2);
        if (rest[0] == '"' || rest[0] == '\'') end = end_of_literal(source, at, false);
        if (support::is_name_character(rest[0])) end = end_of_word(source, at);
        if (support::is_listed(rest.substr(0, end - at), "__global__ __device__")) is_devices = true;
        if (!is_devices) continue;
        if (rest.starts_with("<<<")) return true;
        depth += rest[0] == '{' ? 1 : rest[0] == '}' ? -1 : 0;
        if (depth == 0 && (rest[0] == '}' || rest[0] == ';')) is_devices = false;
    }
    return false;
}

}  // namespace

bool needs_device_linking(const BuildRequest& request) {
    int cuda_files = 0;
    for (const std::string& source : request.sources) {
        if (language_of(source) != Language::Cuda) continue;
        const std::string text =
            clean_source(support::read_file(request.directory / source, kMaxSourceBytes).value_or(""));
        if (++cuda_files > 1 || launches_from_device(text)) return true;
    }
    return false;
}

std::optional<report::Problem> compile_with_nvcc(const std::filesystem::path& nvcc, const BuildRequest& request,
                                                 const support::Words& flags, support::Words& objects) {
    support::Words shared{nvcc.string(), "-c", "-w"};
    support::append(shared, flags);
    if (needs_device_linking(request)) shared.emplace_back("-rdc=true");
    support::append(shared, prefixed("-D", request.definitions));
    support::append(shared, prefixed("-I", request.include_folders));
    support::append(shared, prefixed("-Xcompiler=", request.compile_flags));
    for (const std::string& source : request.sources) {
        const Language language = language_of(source);
        if (language == Language::Object) {
            objects.push_back(source);
            continue;
        }
        const std::string stem = "nvcc" + std::to_string(objects.size());
        const StagedSource staged =
            stage_source(request, source, stem, "", objects.empty() ? request.appended_text : "");
        if (staged.problem) return staged.problem;
        objects.push_back(std::filesystem::absolute(request.output_folder / (stem + ".o")));
        support::Words command = shared;
        if (language != Language::C) support::append(command, {"-std=c++17", "--extended-lambda"});
        for (const std::string& option : request.nvcc_options) {
            if (!support::starts_with_any(option, "-rdc -x")) command.push_back(option);
        }
        const bool uses_openmp = support::contains(staged.text, "<omp.h>");
        if (uses_openmp) command.emplace_back(kOpenMp);
        // nvcc hands its arguments to a shell, so a folder with an odd name goes there under one of ours.
        for (std::string folder : staged.header_folders) {
            if (folder.find_first_of("\"'`$\\,\n") != std::string::npos) {
                const std::string link = objects.back() + ".folder";
                std::filesystem::remove(link);
                std::filesystem::create_directory_symlink(std::filesystem::absolute(request.directory / folder), link);
                folder = link;
            }
            command.push_back("-I" + folder);
        }
        support::append(command, {"-x",
                                  language == Language::Cuda ? "cu"
                                  : language == Language::C  ? "c"
                                                             : "c++",
                                  staged.path.string(), "-o", objects.back()});
        const support::ProcessResult step = run_step(request, command);
        if (!step.succeeded()) return with_pasted_character(first_error(step, source), request);
        if (uses_openmp) objects.emplace_back(kOpenMp);
    }
    return std::nullopt;
}

}  // namespace clinic::toolchain
