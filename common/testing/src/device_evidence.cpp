#include "device_evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <cstring>

namespace clinic::testing {
namespace {

/// A test that asks for no more than a warp only wants to refuse a serial answer. It should not refuse one that gives
/// each thread many elements.
constexpr std::uint64_t kWarpSize = 32;
constexpr std::uint64_t kMostElementsPerThread = 128;
constexpr std::uint64_t kSeveralThreads = 8;

bool holds(const void* bytes, std::size_t size, const Values& part) {
    return memmem(bytes, size, part.data, part.bytes()) != nullptr;
}

/// Whether finding these bytes on the device could be neither chance nor the input itself.
bool is_telling(const Values& output, const std::vector<Values>& inputs) {
    const std::size_t variety = output.kind == ValueKind::Real ? 4 : 8;
    std::bitset<256> seen;
    std::size_t different = 0;
    const auto* bytes = static_cast<const unsigned char*>(output.data);
    for (const unsigned char* end = bytes + output.bytes(); bytes != end && different < variety; ++bytes) {
        different += seen[*bytes] ? 0 : 1;
        seen[*bytes] = true;
    }
    return different == variety &&
           std::ranges::none_of(inputs, [&](const Values& input) { return holds(input.data, input.bytes(), output); });
}

/// A launch proves nothing if the host works the answer out, before it or after it.
void try_without_kernels(const Run::Record& record, runner::DeviceEvidence& evidence) {
    if (evidence.needs_kernels && evidence.was_computed) return;
    std::vector<Values> telling = record.outputs;
    std::erase_if(telling, [&](const Values& output) { return !is_telling(output, record.inputs); });
    if (evidence.needs_kernels && telling.empty()) return;

    runner::Invocation invocation = record.invocation;
    invocation.settings.checks = invocation.settings.counters = invocation.settings.pictures = false;
    invocation.settings.skip_kernels = true;
    // A host loop that waits for a kernel's result never ends now.
    invocation.limits.cpu_seconds = 1;
    const runner::Execution without =
        runner::execute(*session().backend, {.executable = session().job.executable}, invocation);
    const bool only_prints = without.reply.size() == sizeof(runner::WireHeader);
    evidence.needs_kernels |=
        without.reply != record.execution.reply || (only_prints && without.output != record.execution.output);
    if (telling.empty()) return;
    const std::string& memory = without.device_memory;
    const auto is_there = [&memory](const Values& output) { return holds(memory.data(), memory.size(), output); };
    (std::ranges::all_of(telling, is_there) ? evidence.was_uploaded : evidence.was_computed) = true;
}

}  // namespace

void gather_evidence(const Run& run, const Run::Record& record, std::uint64_t working, std::uint64_t wanted) {
    runner::DeviceEvidence& evidence = session().results.evidence[record.function];
    DeviceCall call{record.function, session().results.report.tests->size()};
    if (working < wanted) {
        const std::string complaint =
            fmt::format("The device's work was done by {} thread{}. At least {} should share it.", working,
                        working == 1 ? "" : "s", wanted);
        std::size_t elements = 0;
        for (const Values& input : record.inputs) elements = std::max(elements, input.count);
        for (const Values& output : record.outputs) elements = std::max(elements, output.count);
        run.expect(wanted <= kWarpSize && elements >= wanted && elements <= working * kMostElementsPerThread,
                   complaint);
        call.too_few_threads = complaint + '\n' + record.description;
    }
    evidence.shares_work |= working >= kSeveralThreads;
    session().device_calls.push_back(call);
    if (run.on_gpu()) {
        evidence.needs_kernels = true;  // The CPU checker has judged that already.
    } else {
        try_without_kernels(record, evidence);
    }
}

std::string complaint_about(const DeviceCall& call, const runner::DeviceEvidence& evidence) {
    if (!call.too_few_threads.empty() && !evidence.shares_work) return call.too_few_threads;
    if (!evidence.needs_kernels)
        return "The answer is the same when no kernel runs, so it comes from the host. Use the device's result.";
    if (evidence.was_uploaded && !evidence.was_computed)
        return "The answer is on the device before any kernel runs, so it comes from the host. Let a kernel work it "
               "out.";
    return "";
}

}  // namespace clinic::testing
