#include <fmt/core.h>

#include <algorithm>

#include "clinic/report/text.hpp"

namespace clinic::report {
namespace {

constexpr std::size_t kLaunchesShown = 40;

/// Sectors moved, extra passes over the banks, atomics that had to queue, and branches that took two passes.
std::uint64_t cost_of(const Counters& counters) {
    return counters.global_load_sectors + counters.global_store_sectors + counters.shared_load_conflicts +
           counters.shared_store_conflicts + counters.atomic_contention + counters.divergent_branches;
}

std::string counter_row(std::string_view label, const Counters& counters) {
    return fmt::format("{:<19.19} {:>9} {:>9} {:>9} {:>9} {:>10} {:>9}\n", printable(label),
                       counters.global_load_sectors, counters.global_store_sectors, counters.shared_load_conflicts,
                       counters.shared_store_conflicts, counters.atomic_contention, counters.divergent_branches);
}

std::string work_row(const Launch& launch, const KernelWork& work) {
    const Counters& counters = work.counters;
    const std::uint64_t bytes = counters.global_load_bytes + counters.global_store_bytes;
    const std::string intensity =
        bytes == 0 ? "-"
                   : fmt::format("{:.2f}", static_cast<double>(work.float_operations) / static_cast<double>(bytes));
    return fmt::format("{:<19.19} {:>12} {:>12} {:>13} {:>10} {:>8.0f}%\n", printable(launch.name),
                       counters.global_load_bytes, counters.global_store_bytes, work.float_operations, intensity,
                       work.occupancy);
}

std::string copy_summary(const Activity& activity) {
    std::string text;
    for (const auto& [kind, label] : {std::pair{CallKind::Upload, "to the device"},
                                      {CallKind::Download, "to the host"},
                                      {CallKind::DeviceCopy, "within the device"}}) {
        std::uint64_t calls = 0;
        std::uint64_t bytes = 0;
        for (const Call& call : activity.calls) {
            if (call.kind != kind) continue;
            ++calls;
            bytes += call.bytes;
        }
        if (calls > 0) text += fmt::format("Copies {}: {}, of {} bytes in all\n", label, calls, bytes);
    }
    return text;
}

}  // namespace

std::string render_counters(const Activity& activity, const TextStyle& style) {
    std::string text =
        "                         global sectors      bank conflicts     atomic divergent\n"
        "launch                 loaded    stored     loads    stores contention  branches\n";
    std::string totals =
        "\n                                 global bytes       floating-point work\n"
        "launch                    loaded       stored    operations   per byte occupancy\n";
    const LineCounters* worst = nullptr;
    std::size_t counted = 0;
    for (const Launch& launch : activity.launches) {
        if (!launch.work) continue;
        const bool shown = ++counted <= kLaunchesShown;
        if (shown) text += counter_row(launch.name, launch.work->counters);
        if (shown) totals += work_row(launch, *launch.work);
        for (const LineCounters& line : launch.work->lines) {
            if (cost_of(line.counters) == 0) continue;
            if (shown) text += counter_row(fmt::format("  line {}", line.place.line), line.counters);
            if (worst == nullptr || cost_of(line.counters) > cost_of(worst->counters)) worst = &line;
        }
    }
    if (counted > kLaunchesShown) text += fmt::format("and {} more launches\n", counted - kLaunchesShown);
    if (counted > 0) text += totals;
    if (worst != nullptr) {
        text += fmt::format("\n{}:{}: the costliest line\n", printable(worst->place.file), worst->place.line);
        if (style.source_line) {
            text += fmt::format("{:5} | {}\n", worst->place.line, printable(style.source_line(worst->place)));
        }
    }
    return text + copy_summary(activity);
}

}  // namespace clinic::report
