// How a call reached its results.
#include <fmt/core.h>

#include <algorithm>

#include "describe.hpp"
#include "device_evidence.hpp"
#include "record.hpp"
#include "session.hpp"

namespace clinic {
namespace {

const char* calls_name(CallKind kind) {
    switch (kind) {
        case CallKind::Allocate: return "allocations";
        case CallKind::Free: return "frees";
        case CallKind::Upload: return "copies to the device";
        case CallKind::Download: return "copies to the host";
        case CallKind::DeviceCopy: return "copies within the device";
        case CallKind::HostCopy: return "copies within the host";
        case CallKind::Memset: return "memsets";
        case CallKind::Launch: return "launches";
        case CallKind::Wait: return "waits for the device";
        case CallKind::RecordEvent: return "recorded events";
        case CallKind::ElapsedTime: return "readings of elapsed time";
        case CallKind::ReadClock: return "readings of the host's clock";
    }
    return "calls";
}

/// Without counters, the threads that were launched are all that is known.
std::uint64_t most_threads(const report::Activity& activity, std::uint64_t report::KernelWork::*counted) {
    std::uint64_t most = 0;
    for (const report::Launch& launch : activity.launches) {
        most = std::max(most, launch.work ? *launch.work.*counted : launch.threads());
    }
    return most;
}

/// The host reads managed and mapped memory with no copy.
bool shares_memory_with_host(const report::Activity& activity) {
    return std::any_of(activity.calls.begin(), activity.calls.end(), [](const report::Call& call) {
        return call.name == "cudaMallocManaged" || call.name == "cudaHostAlloc" || call.name == "cudaMallocHost" ||
               call.name == "cudaHostRegister";
    });
}

std::string worst_line(const report::Activity& activity, Counter counter) {
    const report::LineCounters* worst = nullptr;
    for (const report::Launch& launch : activity.launches) {
        if (!launch.work) continue;
        for (const report::LineCounters& line : launch.work->lines) {
            if (worst == nullptr || line.counters.*counter > worst->counters.*counter) worst = &line;
        }
    }
    return worst != nullptr ? fmt::format(" Line {} has the most.", worst->place.line) : "";
}

}  // namespace

const report::Activity* Run::activity() const {
    const auto& activity = record_->execution.observation.activity;
    return activity ? &*activity : nullptr;
}

std::optional<std::uint64_t> Run::total(Counter counter) const {
    if (activity() == nullptr || on_gpu()) return std::nullopt;
    std::uint64_t sum = 0;
    for (const report::Launch& launch : activity()->launches) {
        if (launch.work) sum += launch.work->counters.*counter;
    }
    return sum;
}

std::optional<std::uint64_t> Run::calls(CallKind kind) const {
    if (activity() == nullptr) return std::nullopt;
    return std::count_if(activity()->calls.begin(), activity()->calls.end(),
                         [kind](const report::Call& call) { return call.kind == kind; });
}

std::optional<std::uint64_t> Run::bytes(CallKind kind) const {
    if (activity() == nullptr) return std::nullopt;
    std::uint64_t sum = 0;
    for (const report::Call& call : activity()->calls) sum += call.kind == kind ? call.bytes : 0;
    return sum;
}

const std::vector<report::Finding>& Run::findings() const { return record_->execution.observation.findings; }

bool Run::found(Kind kind) const {
    return std::any_of(findings().begin(), findings().end(),
                       [kind](const report::Finding& finding) { return finding.kind == kind; });
}

bool Run::on_gpu() const { return testing::session().job.backend == "gpu"; }

void Run::expect_on_device(std::uint64_t threads, std::uint64_t downloaded_bytes) const {
    if (activity() == nullptr) return;
    expect(!activity()->launches.empty(), "No kernel ran. This work belongs on the device.");
    testing::gather_evidence(*this, *record_, most_threads(*activity(), &report::KernelWork::working_threads), threads);
    const std::uint64_t downloaded = bytes(CallKind::Download).value_or(0);
    // One number may come back in a __managed__ variable, which needs no call at all.
    const bool is_one_number = downloaded == 0 && downloaded_bytes <= sizeof(double);
    expect(downloaded >= downloaded_bytes || is_one_number || shares_memory_with_host(*activity()),
           fmt::format("The result has {} bytes, and only {} were copied back from the device.", downloaded_bytes,
                       downloaded));
}

std::optional<int> Run::size_beyond_grid(int largest_size) const {
    constexpr std::uint64_t kMostThreads = std::uint64_t{1} << 22;
    if (activity() == nullptr) return std::nullopt;
    std::uint64_t threads = 0;
    for (const report::Launch& launch : activity()->launches) threads = std::max(threads, launch.threads());
    expect(threads <= kMostThreads,
           fmt::format("A launch has {} threads for a tiny input. Work the grid out from the size of the data, or let "
                       "a smaller one loop over it.",
                       threads));
    if (threads < static_cast<std::uint64_t>(largest_size)) return std::nullopt;
    return static_cast<int>(threads) + 1;
}

void Run::expect_storing_threads(std::uint64_t threads) const {
    if (activity() == nullptr) return;
    const std::uint64_t storing = most_threads(*activity(), &report::KernelWork::storing_threads);
    expect(storing >= threads, fmt::format("The device's results were stored by {} thread{}. At least {} should store.",
                                           storing, storing == 1 ? "" : "s", threads));
}

void Run::expect_allocations_within(std::uint64_t bytes) const {
    if (activity() == nullptr) return;
    for (const report::Call& call : activity()->calls) {
        if (call.kind != CallKind::Allocate) continue;
        const std::string where = call.place.line != 0 ? fmt::format(" on line {}", call.place.line) : "";
        expect(call.bytes <= bytes,
               fmt::format("{}{} takes {} bytes, where {} are enough. Spare room hides a bug and does not mend it.",
                           call.name, where, call.bytes, bytes));
    }
}

void Run::expect_at_most(Counter counter, std::uint64_t budget) const {
    if (const auto counted = total(counter)) {
        expect(*counted <= budget,
               fmt::format("There were {} {}, and the budget is {}.{}", *counted, testing::counter_name(counter),
                           budget, worst_line(*activity(), counter)));
    }
}

void Run::expect_at_least(Counter counter, std::uint64_t minimum) const {
    if (const auto counted = total(counter)) {
        expect(*counted >= minimum, fmt::format("There were {} {}, and this lesson's method needs at least {}.",
                                                *counted, testing::counter_name(counter), minimum));
    }
}

void Run::expect_calls_at_most(CallKind kind, std::uint64_t budget) const {
    if (const auto made = calls(kind)) {
        expect(*made <= budget,
               fmt::format("The number of {} is {}, and the budget is {}.", calls_name(kind), *made, budget));
    }
}

void Run::expect_bytes_at_most(CallKind kind, std::uint64_t budget) const {
    if (const auto moved = bytes(kind)) {
        expect(*moved <= budget,
               fmt::format("The {} came to {} bytes, and the budget is {}.", calls_name(kind), *moved, budget));
    }
}

}  // namespace clinic
