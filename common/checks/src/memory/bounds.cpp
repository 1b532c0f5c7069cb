// A load or store outside its object.
#include <fmt/core.h>

#include "check.hpp"
#include "clinic/device/memory.hpp"
#include "memory/buffer_pictures.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

constexpr std::int64_t kWrap = std::int64_t{1} << 32;

std::int64_t offset_in(const Allocation& allocation, Address address) {
    return static_cast<std::int64_t>(address - allocation.begin);
}

std::string dynamic_shared_cause(const Allocation& allocation, const Buffer& buffer, unsigned threads) {
    if (allocation.size == 0) return "The launch gives no third parameter, which is the size of this array in bytes.";
    if (buffer.element_bytes > 1 && allocation.size % threads == 0 &&
        allocation.size < threads * buffer.element_bytes) {
        return "The third launch parameter is in bytes, and this one looks like a count of elements.";
    }
    return "The third launch parameter sets the size of this array, in bytes.";
}

std::string overrun_cause(const Allocation& allocation, const Buffer& buffer, Address address) {
    const device::Thread* thread = device::running_thread;
    const auto element_bytes = static_cast<std::int64_t>(buffer.element_bytes);
    const std::int64_t index = offset_in(allocation, address) / element_bytes;
    if (index < kWrap && index > kWrap - 65536) {
        return fmt::format(
            "This index is {} as an unsigned number: a subtraction went below zero, or a marker was used as an index.",
            index - kWrap);
    }
    if (offset_in(allocation, address) < -kWrap / 4)
        return "An index this far below zero is usually an int that has overflowed. Work it out in size_t.";
    if (thread == nullptr || index < 0) return {};
    const device::Launch& launch = *thread->block->launch;
    const std::uint64_t threads = launch.blocks() * launch.threads_per_block();
    if (allocation.dynamic) return dynamic_shared_cause(allocation, buffer, launch.threads_per_block());
    if (allocation.pitch != 0) {
        const auto row = static_cast<std::size_t>(offset_in(allocation, address)) / allocation.pitch;
        return element_bytes > 1 && row % buffer.element_bytes == 0 && row > allocation.size / allocation.pitch
                   ? "A pitch is in bytes. Added to a typed pointer, it is multiplied by the size of the type."
                   : "";
    }
    if (allocation.space != device::Space::Global && allocation.space != device::Space::Managed) return {};
    if (allocation.size == sizeof(void*) && threads > 2 && buffer.element_bytes != sizeof(void*)) {
        return "8 bytes is the size of a pointer. sizeof(pointer) does not give the size of the array that it points "
               "to.";
    }
    const std::uint64_t elements = allocation.size / buffer.element_bytes;
    if (element_bytes > 1 && threads >= allocation.size && threads - allocation.size < launch.threads_per_block() &&
        threads - elements >= launch.threads_per_block()) {
        return fmt::format("The allocation's size, {}, looks like the number of elements. It must be in bytes.",
                           allocation.size);
    }
    if (threads > elements &&
        static_cast<std::uint64_t>(index) == thread->block->number * launch.threads_per_block() + thread->rank) {
        return fmt::format("The launch has {} for {}. The spare threads must not touch memory.",
                           counted(threads, "thread"), counted(elements, "element"));
    }
    return {};
}

std::string padding_cause(const Allocation& allocation, const Buffer& buffer) {
    const device::Launch* launch = device::running_thread != nullptr ? device::running_thread->block->launch : nullptr;
    const bool has_thread_per_byte =
        launch != nullptr && buffer.element_bytes > 1 &&
        std::size_t{launch->grid.x} * launch->block.x - allocation.row_bytes < launch->block.x;
    if (allocation.row_bytes % buffer.element_bytes != 0 || has_thread_per_byte) {
        return "The width that the allocation was given is in bytes, and this one looks like a count of elements.";
    }
    return "Row y starts y * pitch bytes into the buffer, not y * width elements. Check too that the width given to "
           "the allocation is in bytes.";
}

class BoundsCheck : public Check {
public:
    explicit BoundsCheck(const Context& context) : Check(context) {
        listen(context.events.faulted, &BoundsCheck::on_fault);
    }

private:
    /// Gives true when the fault is known, and then extends its picture.
    bool is_repeated_overrun(const FaultKey& key, const Allocation* allocation, const Access& access) {
        Finding* known = findings_.count_repeat(key);
        if (known != nullptr && known->buffer && allocation != nullptr &&
            known->buffer->bytes == static_cast<std::int64_t>(allocation->size)) {
            mark_overrun(*known->buffer, offset_in(*allocation, access.address), access.size, known->place);
        }
        return known != nullptr;
    }

    void add_overrun(const FaultKey& key, const Allocation& allocation, const Access& access, bool is_padding) {
        const Buffer buffer = buffer_of(allocation, access);
        // An access that starts inside is named by its first byte outside.
        const Address address = allocation.contains(access.address) && !is_padding ? allocation.end() : access.address;
        const std::int64_t offset = offset_in(allocation, address);
        const char* where = is_padding   ? "in the padding after the row"
                            : offset < 0 ? "before its start"
                                         : "past its end";
        Finding finding{
            .place = place_of_access(static_cast<std::uint16_t>(key.where)),
            .message = fmt::format("{} {} {}, which is {}", actor_now(), verb(access.kind),
                                   element_name(allocation, buffer, address), where),
            .related = {allocation_note(allocation, buffer)},
            .buffer = picture_of(allocation, buffer),
            .cause = is_padding ? padding_cause(allocation, buffer) : overrun_cause(allocation, buffer, address),
            .on_gpu = is_padding
                          ? "On a GPU this raises no error, since the padding belongs to the allocation."
                          : "A GPU seldom notices a small overrun, and uses whatever lies there. A large one ends the "
                            "kernel with an illegal memory access."};
        mark_overrun(*finding.buffer, offset, access.size, finding.place);
        if (device::running_thread == nullptr) finding.on_gpu.clear();
        if (allocation.dynamic) {
            finding.related.push_back(
                {place_of(device::running_thread->block->launch->origin), "That size comes from the launch"});
        }
        findings_.add(key, std::move(finding), {{allocation.serial}, findings_.thread_episode()});
    }

    void on_fault(const Fault& fault) {
        if (fault.kind != FaultKind::OutOfBounds && fault.kind != FaultKind::InPadding) return;
        const Access& access = fault.access;
        const FaultKey key{Kind::OutOfBounds, site_number(access.pc)};
        if (is_repeated_overrun(key, fault.allocation, access)) return;
        if (fault.allocation != nullptr)
            return add_overrun(key, *fault.allocation, access, fault.kind == FaultKind::InPadding);
        findings_.add(key,
                      {.place = place_of_access(static_cast<std::uint16_t>(key.where)),
                       .message = fmt::format("{} {} far outside every allocation", actor_now(), verb(access.kind)),
                       .cause = "The index is far too large, or the pointer was never set.",
                       .on_gpu = "On a GPU the kernel ends with an illegal memory access."});
    }
};

}  // namespace

CLINIC_DEFINE_CHECK(bounds, BoundsCheck)

}  // namespace clinic::checks
