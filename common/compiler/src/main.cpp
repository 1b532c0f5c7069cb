// clinic-compile [--OPTION [VALUE]]... -- CLANG [CLANG'S OPTIONS] SOURCE
//
// Compiles one source into checked objects for this CPU, and prints what it found as one line of JSON.
// job.hpp describes the options. The toolchain is its only caller.
#include <fmt/core.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/thread.h>
#include <unistd.h>

#include <algorithm>

#include "clinic/report/channel.hpp"
#include "clinic/support/files.hpp"
#include "front/front_end.hpp"
#include "passes/passes.hpp"

namespace clinic::compiler {
namespace {

/// Clang parses by recursion, and long expressions go deep.
constexpr unsigned kStackBytes = 64U << 20;

Job read_job(char** words) {
    Job job;
    for (; *words != nullptr && std::string_view(*words) != "--"; ++words) {
        const std::string_view option = *words;
        if (option == "--stem") job.stem = *++words;
        if (option == "--prelude") job.prelude = *++words;
        job.is_cuda |= option == "--cuda";
        job.precompiles |= option == "--precompile";
        job.debuggable |= option == "--debuggable";
        job.counts |= option == "--counting";
        job.whole_program |= option == "--whole-program";
        job.records_tokens |= option == "--tokens";
    }
    while (*words != nullptr && *++words != nullptr) job.command.emplace_back(*words);
    if (job.command.empty()) throw std::runtime_error("this program is started by `clinic` and `clinic-nvcc`");
    return job;
}

[[noreturn]] void give_up(const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    _exit(2);
}

void compile_side(const Job& job, Side side, Verdict& verdict) try {
    if (job.precompiles) return precompile(job, side, verdict);
    // Neither is ever freed, since the process is about to end.
    auto* context = new llvm::LLVMContext;
    const Translation translation = translate(job, side, *context, verdict);
    if (translation.module == nullptr || verdict.has_failed()) return;
    make_object(translation, job, side, verdict);
} catch (const std::exception& error) {
    give_up(error);
}

/// Both sides parse all of the source, so most of what they say is the same.
report::Observation merged(const Verdict& host, const Verdict& device) {
    report::Observation seen{.problem = host.problem ? host.problem : device.problem};
    for (const Verdict* side : {&host, &device}) {
        for (const report::Finding& finding : side->findings) {
            const auto is_same = [&](const report::Finding& other) {
                return other.place == finding.place && other.severity <= finding.severity;
            };
            if (std::none_of(seen.findings.begin(), seen.findings.end(), is_same)) seen.findings.push_back(finding);
        }
    }
    std::stable_sort(seen.findings.begin(), seen.findings.end(), [](const auto& left, const auto& right) {
        return std::tie(left.place.file, left.place.line) < std::tie(right.place.file, right.place.line);
    });
    if (seen.problem) seen.findings.clear();
    if (host.has_failed() || device.has_failed()) seen.outcome = report::Outcome::CompileError;
    return seen;
}

void run(const Job& job) {
    prepare_llvm();
    Verdict host;
    Verdict device;
    const std::optional<unsigned> stack_bytes = kStackBytes;
    llvm::thread host_thread(stack_bytes, [&] { compile_side(job, Side::Host, host); });
    if (job.is_cuda) llvm::thread(stack_bytes, [&] { compile_side(job, Side::Device, device); }).join();
    host_thread.join();

    host.users_files.merge(device.users_files);
    std::string files;
    for (const std::string& file : host.users_files) files += file + '\n';
    if (!job.precompiles) support::write_file(job.stem + ".files", files);
    fmt::print("{}", report::encode_summary_line(merged(host, device)));
}

}  // namespace
}  // namespace clinic::compiler

int main(int /*count*/, char** words) try {
    clinic::compiler::run(clinic::compiler::read_job(words + 1));
    std::fflush(stdout);
    // LLVM's static destructors would only cost time.
    _exit(0);
} catch (const std::exception& error) {
    clinic::compiler::give_up(error);
}
