#include "memory/host_unwritten.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>

#include "memory/unwritten_finding.hpp"
#include "program/sites.hpp"
#include "program/wording.hpp"

namespace clinic::checks {

/// Calls `visit(download, start, begin, end)` with the offsets of the part of each download that the range covers.
template <class Visit>
void UnwrittenOnHost::for_each_download(Address begin, std::size_t size, Visit visit) {
    auto entry = downloads_.upper_bound(begin);
    if (entry != downloads_.begin()) --entry;
    while (entry != downloads_.end() && entry->first < begin + size) {
        const Address start = entry->first;
        BitSet& unwritten = entry->second.unwritten;
        if (start + unwritten.size() > begin) {
            visit(entry->second, start, std::max(begin, start) - start,
                  std::min(begin + size - start, unwritten.size()));
        }
        if (unwritten.count() == 0) device::watch_on_host(start, unwritten.size(), -1);
        entry = unwritten.count() == 0 ? downloads_.erase(entry) : std::next(entry);
    }
}

void UnwrittenOnHost::report_use(const Download& download, std::size_t offset, const Access& access) {
    const FaultKey key{Kind::Uninitialized, site_number(access.pc)};
    if (findings_.count_repeat(key) != nullptr) return;
    Finding finding{.place = site_place(static_cast<std::uint16_t>(key.where)),
                    .message = "the host reads a value that came from device memory which was never written",
                    .related = {{place_of(download.copied_at), "It was copied back here"}}};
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
    findings_.add(key, std::move(finding), std::move(evidence));
}

void UnwrittenOnHost::check_output(const Access& access, const Runs& runs, const UnwrittenOrigin& origin) {
    const FaultKey key{Kind::Uninitialized, site_number(access.pc)};
    if (runs.empty() || origin.allocation->serial != origin.serial || findings_.count_repeat(key) != nullptr) return;
    // Less than an element is a structure's padding, and less than a word that of an image's row.
    const Buffer buffer = buffer_of(*origin.allocation);
    const auto run = std::find_if(runs.begin(), runs.end(), [&](const auto& each) {
        return each.second - each.first >= std::max<std::size_t>(buffer.element_bytes, 4) &&
               holds_fresh_pattern(access.address + each.first, each.second - each.first);
    });
    if (run == runs.end()) return;
    Finding finding{.place = site_place(static_cast<std::uint16_t>(key.where)),
                    .message = fmt::format("the host saves {} to a file, though it was never written",
                                           element_name(*origin.allocation, buffer, origin.address + run->first))};
    if (origin.copied_at) finding.related.push_back({place_of(*origin.copied_at), "It was copied back here"});
    explain_unwritten(finding, *origin.allocation, buffer.element_bytes);
    findings_.add(key, std::move(finding), {{origin.serial}});
}

void UnwrittenOnHost::forget(Address begin, std::size_t size) {
    for_each_download(begin, size, [](Download& download, Address, std::size_t from, std::size_t to) {
        download.unwritten.assign(from, to, false);
    });
}

void UnwrittenOnHost::set(Address begin, std::size_t size, const Runs& runs, const UnwrittenOrigin& origin) {
    forget(begin, size);
    if (runs.empty()) return;
    const Address start = begin + runs.front().first;
    const std::size_t length = runs.back().second - runs.front().first;
    // What is left of an older download that reaches into this one is given up, which can only hide a finding.
    for_each_download(start, length, [](Download& older, Address, std::size_t, std::size_t) {
        older.unwritten.assign(0, older.unwritten.size(), false);
    });
    Download& download = downloads_[start];
    download.origin = {origin.allocation, origin.serial, origin.address + runs.front().first};
    download.copied_at = origin.copied_at.value_or(
        device::running_work() != nullptr ? device::running_work()->action.origin : CallStack::here());
    download.unwritten.reset(length, false);
    for (const auto& [from, to] : runs) download.unwritten.assign(begin + from - start, begin + to - start, true);
    device::watch_on_host(start, length, 1);
}

UnwrittenOrigin UnwrittenOnHost::find(Address begin, std::size_t size, Runs& runs) {
    UnwrittenOrigin origin;
    for_each_download(begin, size, [&](Download& download, Address start, std::size_t from, std::size_t to) {
        download.unwritten.for_each_run(from, to, [&](std::size_t first, std::size_t end) {
            if (!holds_fresh_pattern(start + first, end - first)) return;
            runs.emplace_back(start + first - begin, start + end - begin);
            origin = {download.origin.allocation, download.origin.serial, download.origin.address + (begin - start),
                      download.copied_at};
        });
    });
    return origin;
}

void UnwrittenOnHost::check(const Access& access) {
    if (access.kind == AccessKind::Write) return forget(access.address, access.size);
    if (access.is_copy) return;
    // A few unwritten bytes in a wider load are the padding of a small structure.
    const std::size_t least = std::min(access.size, sizeof(double));
    for_each_download(access.address, access.size,
                      [&](Download& download, Address start, std::size_t from, std::size_t to) {
                          const std::size_t first = download.unwritten.find(from, to, true);
                          const std::size_t end = download.unwritten.find(first, to, false);
                          if (end - first >= least && holds_fresh_pattern(start + first, end - first)) {
                              report_use(download, first, access);
                          }
                      });
}

}  // namespace clinic::checks
