#include "memory/buffer_pictures.hpp"

#include <map>

#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "program/sites.hpp"
#include "races/race_finding.hpp"

namespace clinic::checks {
namespace {

using report::ByteState;

// A picture stays small however large its buffer is.
constexpr std::size_t kMostSpans = 512;
constexpr std::size_t kMostRowsCopied = 64;
constexpr std::size_t kMostBuffers = 24;

/// The latest write to one part of a buffer.
struct Writer {
    std::uint16_t site = 0;
    dim3 grid;
    dim3 block;
    std::uint64_t block_number = 0;
    unsigned rank = 0;
    std::size_t earlier_copies = 0;
    std::size_t begin = 0;  ///< From the first byte of the part that was written since the latest copy, to the last.
    std::size_t end = 0;
};

struct WrittenParts {
    std::size_t part_bytes = 0;
    std::vector<Writer> writers;
};

bool draws_all_buffers = false;
std::map<std::uint64_t, WrittenParts> written_parts;
std::map<std::uint64_t, report::BufferPicture> freed_pictures;

bool is_drawn(const Allocation& allocation) {
    using device::Space;
    return allocation.space != Space::Shared && allocation.space != Space::Local && allocation.space != Space::Heap;
}

void add_span(report::BufferPicture& picture, std::size_t begin, std::size_t end, ByteState state, Place place = {},
              std::string who = {}) {
    picture.spans.push_back(
        {static_cast<std::int64_t>(begin), static_cast<std::int64_t>(end), state, std::move(place), std::move(who)});
}

void add_copy(report::BufferPicture& picture, const Allocation& allocation, const Arrival& arrival) {
    const device::Transfer& transfer = arrival.transfer;
    const Place place = place_of(arrival.origin);
    const auto add = [&](Address to, Address /*from*/, std::size_t bytes) {
        add_span(picture, to - allocation.begin, to - allocation.begin + bytes,
                 transfer.fill ? ByteState::Written : ByteState::Copied, place, arrival.call);
    };
    if (transfer.height * transfer.depth <= kMostRowsCopied) {
        transfer.for_each_row(add);
    } else {
        add(transfer.to.address, 0, transfer.reach(transfer.to));
    }
}

/// Adds the writes that were made when the buffer had received between `fewest` and `most` copies.
void add_writers(report::BufferPicture& picture, const Allocation& allocation, std::size_t fewest, std::size_t most) {
    const auto parts = written_parts.find(allocation.serial);
    if (parts == written_parts.end()) return;
    for (const Writer& writer : parts->second.writers) {
        if (writer.site == 0 || writer.earlier_copies < fewest || writer.earlier_copies > most) continue;
        add_span(picture, writer.begin, writer.end, ByteState::Written, site_place(writer.site),
                 thread_name({.grid = writer.grid, .block = writer.block}, writer.block_number, writer.rank));
    }
}

/// In the order in which they happened, so that the latest is drawn on top.
void add_copies_and_writers(report::BufferPicture& picture, const Allocation& allocation) {
    const Shadow& shadow = shadow_of(allocation);
    std::size_t copies = shadow.arrival_count - shadow.arrivals.size();
    add_writers(picture, allocation, 0, copies);
    for (const Arrival& arrival : shadow.arrivals) {
        add_copy(picture, allocation, arrival);
        ++copies;
        add_writers(picture, allocation, copies, copies);
    }
}

void add_unwritten(report::BufferPicture& picture, const BitSet& unwritten) {
    std::size_t runs = 0;
    unwritten.for_each_run(0, unwritten.size(), [&](std::size_t begin, std::size_t end) {
        // Padding is never expected to hold anything.
        const auto pitch = static_cast<std::size_t>(picture.pitch);
        if (pitch > 0 && begin % pitch >= static_cast<std::size_t>(picture.row_bytes) &&
            end - begin <= pitch - begin % pitch)
            return;
        // The first runs are exact. Later ones that lie close together are drawn as one.
        const bool merges =
            ++runs > kMostSpans / 2 && begin - picture.spans.back().end <= unwritten.size() / kMostSpans;
        if (merges) {
            picture.spans.back().end = static_cast<std::int64_t>(end);
            picture.spans.back().who = "in places";
        } else {
            add_span(picture, begin, end, ByteState::Unwritten);
        }
    });
}

}  // namespace

report::BufferPicture picture_of(const Allocation& allocation, const Buffer& buffer) {
    report::BufferPicture picture{
        buffer.variable.empty() ? "buffer" : buffer.variable, buffer.place,
        static_cast<std::int64_t>(allocation.size),           static_cast<std::int64_t>(buffer.element_bytes),
        static_cast<std::int64_t>(allocation.pitch),          static_cast<std::int64_t>(allocation.row_bytes)};
    if (allocation.columns > 1) {
        picture.pitch = picture.row_bytes = static_cast<std::int64_t>(allocation.columns * buffer.element_bytes);
    }
    const Shadow& shadow = shadow_of(allocation);
    add_span(picture, 0, allocation.size, ByteState::Written, site_place(shadow.first_writer));
    add_copies_and_writers(picture, allocation);
    add_unwritten(picture, shadow.unwritten);
    return picture;
}

void mark_overrun(report::BufferPicture& picture, std::int64_t offset, std::size_t size, const Place& place) {
    const std::int64_t end = offset + static_cast<std::int64_t>(size);
    const auto same_side = [&](const report::Span& span) {
        if (offset < 0 || offset >= picture.bytes) return offset < 0 ? span.begin < 0 : span.end > picture.bytes;
        return span.begin <= end && offset <= span.end;
    };
    std::size_t overruns = 0;
    for (auto span = picture.spans.rbegin(); span != picture.spans.rend() && span->state == ByteState::Overrun;
         ++span) {
        if (++overruns == kMostRowsCopied) return;
        if (!same_side(*span)) continue;
        span->begin = std::min(span->begin, offset);
        span->end = std::max(span->end, end);
        return;
    }
    picture.spans.push_back({offset, end, ByteState::Overrun, place, running_thread_name()});
}

void start_buffer_pictures() {
    draws_all_buffers = true;
    request_every_access(1);
    start_race_pictures();
    device::events.freed.connect([](Allocation& allocation) {
        if (is_drawn(allocation) && freed_pictures.size() < kMostBuffers) {
            freed_pictures[allocation.serial] = picture_of(allocation, buffer_of(allocation));
        }
        written_parts.erase(allocation.serial);
    });
}

void note_writer(const Allocation& allocation, const Access& access, std::uint16_t site) {
    if (!draws_all_buffers || !is_drawn(allocation)) return;
    WrittenParts& parts = written_parts[allocation.serial];
    if (parts.writers.empty()) {
        parts.part_bytes = (allocation.size / access.size + kMostSpans - 1) / kMostSpans * access.size;
        parts.writers.resize((allocation.size + parts.part_bytes - 1) / parts.part_bytes);
    }
    const device::Thread& thread = *device::running_thread;
    const device::Block& block = *thread.block;
    const std::size_t offset = access.address - allocation.begin;
    const std::size_t copies = shadow_of(allocation).arrival_count;
    Writer& writer = parts.writers[offset / parts.part_bytes];
    const bool extends = writer.site != 0 && writer.earlier_copies == copies;
    writer = {site,
              block.launch->grid,
              block.launch->block,
              block.number,
              thread.rank,
              copies,
              extends ? std::min(writer.begin, offset) : offset,
              std::max(extends ? writer.end : 0, offset + access.size)};
}

std::vector<report::BufferPicture> all_buffer_pictures() {
    if (!draws_all_buffers) return {};
    std::map<std::uint64_t, report::BufferPicture> by_age = freed_pictures;
    for (const Allocation* allocation : device::live_allocations()) {
        if (is_drawn(*allocation) && by_age.size() < kMostBuffers) {
            by_age[allocation->serial] = picture_of(*allocation, buffer_of(*allocation));
        }
    }
    std::vector<report::BufferPicture> pictures;
    pictures.reserve(by_age.size());
    for (auto& entry : by_age) pictures.push_back(std::move(entry.second));
    return pictures;
}

}  // namespace clinic::checks
