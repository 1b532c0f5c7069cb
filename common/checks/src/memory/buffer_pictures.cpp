#include "memory/buffer_pictures.hpp"

#include <map>

#include "program/sites.hpp"

namespace clinic::checks {
namespace {

using report::ByteState;

// A picture stays small however large its buffer is.
constexpr std::size_t kMostSpans = 512;
constexpr std::size_t kMostRowsCopied = 64;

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
    for (const Writer& writer : shadow_of(allocation).written_parts.writers) {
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

}  // namespace clinic::checks
