#include "memory/host_unwritten.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "clinic/device/device.hpp"
#include "memory/uninitialized.hpp"
#include "program/host_objects.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"
#include "streams/missing_sync.hpp"

namespace clinic::checks {
namespace {

struct Download {
    BitSet unwritten;
    UnwrittenOrigin origin;
    CallStack copied_at;
};

/// By first address. They never overlap.
std::map<Address, Download> downloads;
std::atomic<bool> has_downloads = false;

/// Calls `visit(download, start, begin, end)` with the offsets of the part of each download that the range covers.
template <class Visit>
void for_each_download(Address begin, std::size_t size, Visit visit) {
    auto entry = downloads.upper_bound(begin);
    if (entry != downloads.begin()) --entry;
    while (entry != downloads.end() && entry->first < begin + size) {
        const Address start = entry->first;
        BitSet& unwritten = entry->second.unwritten;
        if (start + unwritten.size() > begin) {
            visit(entry->second, start, std::max(begin, start) - start,
                  std::min(begin + size - start, unwritten.size()));
        }
        if (unwritten.count() == 0) watch_on_host(start, unwritten.size(), -1);
        entry = unwritten.count() == 0 ? downloads.erase(entry) : std::next(entry);
    }
    has_downloads = !downloads.empty();
}

/// `Point p = points[i]` takes the structure out of our sight, so one that is wholly unwritten gets a note.
bool is_taken_into_variable(const Access& access) {
    static std::map<Address, bool> known;
    const auto [entry, is_new] = known.try_emplace(access.pc);
    if (is_new)
        entry->second = user_place(access.pc) && declares_variable(CallStack::here(), place_of(access.pc), access.size);
    return entry->second;
}

void report_host_use(const Download& download, std::size_t offset, const Access& access) {
    const FaultKey key{Kind::Uninitialized, site_number(access.pc)};
    if (count_repeat(key) != nullptr) return;
    Finding finding{.place = site_place(static_cast<std::uint16_t>(key.where)),
                    .message = "the host reads a value that came from device memory which was never written",
                    .related = {{place_of(download.copied_at), "It was copied back here"}}};
    if (is_taken_into_variable(access)) finding.severity = report::Severity::Note;
    const Allocation& allocation = *download.origin.allocation;
    Evidence evidence{{download.origin.serial}};
    if (allocation.serial == download.origin.serial) {
        const Buffer buffer = buffer_of(allocation, std::min(access.size, sizeof(double)));
        finding.message = fmt::format("the host reads its copy of {}, which was never written",
                                      element_name(allocation, buffer, download.origin.address + offset));
        explain_unwritten(finding, allocation, buffer.element_bytes);
        if (shadow_of(allocation).unwritten_source != 0)
            evidence.subjects.push_back(shadow_of(allocation).unwritten_source);
    }
    add_finding(key, std::move(finding), std::move(evidence));
}

}  // namespace

bool has_unwritten_on_host() { return has_downloads.load(std::memory_order_relaxed); }

void forget_unwritten_on_host(Address begin, std::size_t size) {
    if (!has_unwritten_on_host()) return;
    const std::lock_guard lock(device::device_mutex());
    for_each_download(begin, size, [](Download& download, Address, std::size_t from, std::size_t to) {
        download.unwritten.assign(from, to, false);
    });
}

void set_unwritten_on_host(Address begin, std::size_t size, const Runs& runs, const UnwrittenOrigin& origin) {
    forget_unwritten_on_host(begin, size);
    if (runs.empty()) return;
    const Address start = begin + runs.front().first;
    const std::size_t length = runs.back().second - runs.front().first;
    // What is left of an older download that reaches into this one is given up, which can only hide a finding.
    for_each_download(start, length, [](Download& older, Address, std::size_t, std::size_t) {
        older.unwritten.assign(0, older.unwritten.size(), false);
    });
    Download& download = downloads[start];
    download.origin = {origin.allocation, origin.serial, origin.address + runs.front().first};
    download.copied_at = running_work() != nullptr ? running_work()->action.origin : CallStack::here();
    download.unwritten.reset(length, false);
    for (const auto& [from, to] : runs) download.unwritten.assign(begin + from - start, begin + to - start, true);
    watch_on_host(start, length, 1);
    has_downloads = true;
}

UnwrittenOrigin find_unwritten_on_host(Address begin, std::size_t size, Runs& runs) {
    UnwrittenOrigin origin;
    for_each_download(begin, size, [&](Download& download, Address start, std::size_t from, std::size_t to) {
        download.unwritten.for_each_run(from, to, [&](std::size_t first, std::size_t end) {
            if (!holds_fresh_pattern(start + first, end - first)) return;
            runs.emplace_back(start + first - begin, start + end - begin);
            origin = {download.origin.allocation, download.origin.serial, download.origin.address + (begin - start)};
        });
    });
    return origin;
}

void check_written_on_host(const Access& access) {
    if (access.kind == AccessKind::Write) return forget_unwritten_on_host(access.address, access.size);
    if (access.is_aggregate && !is_taken_into_variable(access)) return;
    // A few unwritten bytes in a wider load are the padding of a small structure.
    const std::size_t least = access.is_aggregate ? access.size : std::min(access.size, sizeof(double));
    for_each_download(access.address, access.size,
                      [&](Download& download, Address start, std::size_t from, std::size_t to) {
                          const std::size_t first = download.unwritten.find(from, to, true);
                          const std::size_t end = download.unwritten.find(first, to, false);
                          if (end - first >= least && holds_fresh_pattern(start + first, end - first)) {
                              report_host_use(download, first, access);
                          }
                      });
}

}  // namespace clinic::checks
