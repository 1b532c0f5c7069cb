// A copy or memset that passes the end of either object, or whose host buffer is gone.
#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/image.hpp"
#include "memory/buffer_pictures.hpp"
#include "program/host_objects.hpp"

namespace clinic::checks {
namespace {

using device::Side;
using device::Transfer;

bool has_swapped_pitches(const Transfer& transfer) {
    const auto takes_pitch_of = [](const Side& side, const Side& other) {
        return other.allocation != nullptr && other.allocation->pitch == side.pitch && other.pitch != side.pitch;
    };
    return takes_pitch_of(transfer.to, transfer.from) || takes_pitch_of(transfer.from, transfer.to);
}

std::string copy_cause(const Transfer& transfer, std::size_t room, std::size_t element_bytes) {
    if (transfer.height > 1 || transfer.depth > 1) {
        if (has_swapped_pitches(transfer))
            return "The two pitches are swapped. Each pitch follows the pointer that it belongs to.";
        return transfer.to.pitch == transfer.from.pitch && !transfer.fill
                   ? "Both sides were given the same pitch, and each has its own."
                   : "The width and the pitches are in bytes, and the height is in rows.";
    }
    if (room == sizeof(void*) && transfer.width > 2 * room) {
        return "8 bytes is the size of a pointer. Look for sizeof applied to a pointer, or for a stray &.";
    }
    if (element_bytes > 1 && transfer.width == room * element_bytes) {
        return fmt::format(
            "The copy is exactly {} times the buffer, and an element is {} bytes. Either the buffer's size "
            "is a count of elements, or the copy's size was multiplied by sizeof twice.",
            element_bytes, element_bytes);
    }
    return {};
}

Finding copy_overrun(const device::ApiCall& call, const Transfer& transfer, const Side& side, const std::string& name,
                     report::BufferPicture picture, std::int64_t offset) {
    const std::size_t reach = std::min<std::size_t>(transfer.reach(side), INT64_MAX / 2);
    const std::int64_t excess = offset + static_cast<std::int64_t>(reach) - picture.bytes;
    Finding finding{.place = place_of(call.stack),
                    .cause = copy_cause(transfer, picture.bytes - offset, picture.element_bytes)};
    const char* action = &side == &transfer.to ? "writes" : "reads";
    finding.message =
        offset < 0 ? fmt::format("{} {} before the start of {}", call.name, action, name)
                   : fmt::format("{} {} {} past the end of {}", call.name, action, counted(excess, "byte"), name);
    mark_overrun(picture, offset < 0 ? offset : picture.bytes, offset < 0 ? -offset : excess, finding.place);
    finding.buffer = std::move(picture);
    return finding;
}

/// A copy onto itself changes nothing, whatever the order of its bytes.
bool overlaps_itself(const Transfer& transfer) {
    const Side& to = transfer.to;
    const Side& from = transfer.from;
    const bool is_apart = to.address < from.address ? from.address - to.address >= transfer.reach(to)
                                                    : to.address - from.address >= transfer.reach(from);
    const bool is_onto_itself = to.address == from.address && (transfer.height == 1 || to.pitch == from.pitch);
    if (is_apart || is_onto_itself || to.allocation != from.allocation) return false;
    // The rows of two regions may lie between each other.
    std::vector<Address> sources;
    transfer.for_each_row([&](Address, Address row, std::size_t) { sources.push_back(row); });
    bool overlaps = false;
    transfer.for_each_row([&](Address row, Address, std::size_t bytes) {
        const auto next = std::lower_bound(sources.begin(), sources.end(), row - transfer.width + 1);
        overlaps |= next != sources.end() && *next < row + bytes;
    });
    return overlaps;
}

Evidence evidence_of(const Transfer& transfer) {
    Evidence evidence{.ends_work_early = true};
    for (const Side* side : {&transfer.to, &transfer.from}) {
        if (side->allocation != nullptr) evidence.subjects.push_back(side->serial);
    }
    return evidence;
}

class CopyCheck : public Check {
public:
    explicit CopyCheck(const Context& context) : Check(context) {
        listen(context.events.refused, &CopyCheck::report_device_overrun);
        listen(context.events.transfer_requested, &CopyCheck::check_host_sides);
        listen(context.events.transferred, &CopyCheck::check_graphs_copy);
    }

private:
    void report_device_overrun(const device::ApiCall& call, const device::Refusal& refusal) {
        const FaultKey key{Kind::CopyOutOfBounds, user_pc(call.stack)};
        if (refusal.objection != device::Objection::Overrun || !refusal.transfer ||
            findings_.count_repeat(key) != nullptr)
            return;
        const Transfer& transfer = *refusal.transfer;
        const Side& side = transfer.to.address == refusal.pointer ? transfer.to : transfer.from;
        const Allocation& allocation = *side.allocation;
        const Buffer buffer = buffer_of(allocation);
        Finding finding = copy_overrun(call, transfer, side, buffer.name, picture_of(allocation, buffer),
                                       static_cast<std::int64_t>(side.address - allocation.begin));
        finding.related.push_back(allocation_note(allocation, buffer));
        finding.on_gpu = "On a GPU the call does nothing, and returns cudaErrorInvalidValue.";
        findings_.add(key, std::move(finding), evidence_of(transfer));
    }

    void report_wild_pointer(const device::ApiCall& call, const Transfer& transfer, const Side& side) {
        findings_.add(
            {Kind::CopyOutOfBounds, user_pc(call.stack)},
            {.place = place_of(call.stack),
             .message = fmt::format("{} {} through {}, which points to no buffer", call.name,
                                    &side == &transfer.to ? "writes" : "reads", pointer_name(call.stack, side.address)),
             .cause = "A copy allocates nothing. Its pointer must already point to enough memory, and this one "
                      "seems never to have been set.",
             .on_gpu = "On a GPU the program crashes, the call fails, or other data is overwritten."},
            evidence_of(transfer));
    }

    void report_host_overrun(const device::ApiCall& call, const Transfer& transfer, const Side& side,
                             const Object& object) {
        const Side& other = &side == &transfer.to ? transfer.from : transfer.to;
        std::size_t element_bytes = object.element_bytes;
        if (element_bytes == 0 && other.allocation != nullptr)
            element_bytes = buffer_of(*other.allocation).element_bytes;
        const std::string name = object.name.empty() ? "the host buffer" : '`' + object.name + '`';
        const auto size = static_cast<std::int64_t>(object.size);
        const report::BufferPicture picture{
            .name = object.name.empty() ? "host buffer" : object.name,
            .place = object.place,
            .bytes = size,
            .element_bytes = std::max<std::int64_t>(static_cast<std::int64_t>(element_bytes), 1),
            .spans = {{0, size, report::ByteState::Written}}};
        Finding finding =
            copy_overrun(call, transfer, side, name, picture, static_cast<std::int64_t>(side.address - object.address));
        finding.related.push_back(
            {object.place, fmt::format("{} holds {}", capitalised(name), size_text(object.size, element_bytes))});
        finding.on_gpu =
            "CUDA does not know the size of a host buffer, so on a GPU the call succeeds and uses whatever lies beyond "
            "it.";
        findings_.add({Kind::CopyOutOfBounds, user_pc(call.stack)}, std::move(finding), evidence_of(transfer));
    }

    void report_freed_buffer(const device::ApiCall& call, const Transfer& transfer, const Side& side) {
        const FaultKey key{Kind::UseAfterFree, user_pc(call.stack)};
        if (findings_.count_repeat(key) != nullptr) return;
        findings_.add(
            key,
            {.place = place_of(call.stack),
             .message = fmt::format("{} {} through {}, whose host memory has been freed", call.name,
                                    &side == &transfer.to ? "writes" : "reads", pointer_name(call.stack, side.address)),
             .cause = "Free a buffer only after its last copy. A pointer into a std::vector dies when the vector "
                      "grows, or goes out of scope.",
             .on_gpu = "On a GPU the call succeeds, and uses whatever lies there by now."},
            evidence_of(transfer));
    }

    /// A graph keeps the address of a host buffer, and uses it at each launch.
    void check_graphs_copy(const Transfer& transfer) {
        const device::Work* work = device::running_work();
        if (work == nullptr || work->stream->kind != device::StreamKind::GraphBranch) return;
        const FaultKey key{Kind::UseAfterFree, user_pc(work->action.origin)};
        for (const Side* side : {&transfer.to, &transfer.from}) {
            const auto block = side->allocation == nullptr ? device::host_block_at(side->address) : std::nullopt;
            if (!block || block->freed_at == 0 || findings_.count_repeat(key) != nullptr) continue;
            Finding finding{.place = place_of(work->action.origin),
                            .message = fmt::format("when the graph runs, {} {} host memory that has been freed",
                                                   work->action.name, side == &transfer.to ? "writes" : "reads"),
                            .cause =
                                "A graph keeps the buffer's address, and not its contents. The buffer must live "
                                "until the graph's last launch has finished.",
                            .on_gpu = "On a GPU the copy succeeds, and uses whatever lies there by now."};
            if (user_place(block->freed_at))
                finding.related.push_back({place_of(block->freed_at), "It was freed here"});
            findings_.add(key, std::move(finding), evidence_of(transfer));
        }
    }

    static bool is_read_only(Address address) {
        const device::Module* module = device::module_at(address);
        return module != nullptr && address < module->writable_begin;
    }

    void check_host_side(Transfer& transfer, Side& side) {
        if (side.allocation != nullptr) return;
        const device::ApiCall& call = *device::current_call();
        if (transfer.reach(side) != 0 && is_freed_on_host(side.address)) report_freed_buffer(call, transfer, side);
        const std::optional<Object> extent = host_extent_at(call.stack, side.address);
        const bool is_wild =
            (!extent && !is_mapped(side.address)) || (&side == &transfer.to && is_read_only(side.address));
        if (!is_wild && (!extent || transfer.reach(side) <= extent->address + extent->size - side.address)) return;

        side.usable_bytes = is_wild ? 0 : extent->address + extent->size - side.address;
        if (findings_.count_repeat({Kind::CopyOutOfBounds, user_pc(call.stack)}) != nullptr) return;
        if (is_wild) return report_wild_pointer(call, transfer, side);
        report_host_overrun(call, transfer, side, host_object_at(call.stack, side.address).value_or(*extent));
    }

    void report_overlap(const device::ApiCall& call, const Transfer& transfer) {
        const FaultKey key{Kind::ApiError, user_pc(call.stack), 1};
        if (findings_.count_repeat(key) != nullptr) return;
        const Allocation* buffer = transfer.to.allocation;
        findings_.add(key, {.place = place_of(call.stack),
                            .message = fmt::format("the two sides of {} overlap{}", call.name,
                                                   buffer != nullptr ? ", in " + buffer_of(*buffer).name : ""),
                            .cause = "A copy is not a memmove: its bytes move in any order, and may be overwritten "
                                     "before they are read. Copy to another buffer.",
                            .on_gpu = "On a GPU the call succeeds, and a small copy often comes out right."});
    }

    void check_host_sides(Transfer& transfer) {
        if (!transfer.fill && overlaps_itself(transfer)) report_overlap(*device::current_call(), transfer);
        check_host_side(transfer, transfer.to);
        if (!transfer.fill) check_host_side(transfer, transfer.from);
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(copies, CopyCheck)

}  // namespace clinic::checks
