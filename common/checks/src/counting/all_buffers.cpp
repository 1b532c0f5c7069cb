// Draws every buffer, with the thread and the line that wrote each part.
#include "check.hpp"
#include "clinic/checks/fast_path.hpp"
#include "clinic/device/memory.hpp"
#include "memory/buffer_pictures.hpp"
#include "program/sites.hpp"

namespace clinic::checks {
namespace {

constexpr std::size_t kMostBuffers = 24;
constexpr std::size_t kMostParts = 512;

bool is_drawn(const Allocation& allocation) {
    using device::Space;
    return allocation.space != Space::Shared && allocation.space != Space::Local && allocation.space != Space::Heap &&
           !allocation.is_host_name && !allocation.is_literal;
}

class BufferPictures : public Check {
public:
    explicit BufferPictures(const Context& context) : Check(context) {
        request_every_access(1);
        listen(context.events.accessed, &BufferPictures::note_writer);
        listen(context.events.freed, &BufferPictures::draw_freed);
    }

    void describe(report::Observation& observation) const override {
        std::map<std::uint64_t, report::BufferPicture> by_age = freed_;
        for (const Allocation* allocation : device::live_allocations()) {
            if (is_drawn(*allocation) && by_age.size() < kMostBuffers)
                by_age[allocation->serial] = picture_of(*allocation, buffer_of(*allocation));
        }
        for (auto& entry : by_age) observation.buffers.push_back(std::move(entry.second));
    }

private:
    void draw_freed(Allocation& allocation) {
        if (is_drawn(allocation) && freed_.size() < kMostBuffers)
            freed_[allocation.serial] = picture_of(allocation, buffer_of(allocation));
    }

    void note_writer(Allocation& allocation, const Access& access) {
        if (device::running_thread == nullptr || !access.changes() || !is_drawn(allocation)) return;
        WrittenParts& parts = shadow_of(allocation).written_parts;
        if (parts.writers.empty()) {
            parts.part_bytes = (allocation.size / access.size + kMostParts - 1) / kMostParts * access.size;
            parts.writers.resize((allocation.size + parts.part_bytes - 1) / parts.part_bytes);
        }
        const device::Thread& thread = *device::running_thread;
        const device::Block& block = *thread.block;
        const std::size_t offset = access.address - allocation.begin;
        const std::size_t copies = shadow_of(allocation).arrival_count;
        Writer& writer = parts.writers[offset / parts.part_bytes];
        const bool extends = writer.site != 0 && writer.earlier_copies == copies;
        writer = {site_number(access.pc),
                  block.launch->grid,
                  block.launch->block,
                  block.number,
                  thread.rank,
                  copies,
                  extends ? std::min(writer.begin, offset) : offset,
                  std::max(extends ? writer.end : 0, offset + access.size)};
    }

    std::map<std::uint64_t, report::BufferPicture> freed_;
};

}  // namespace

CLINIC_DEFINE_CHECK(buffer_pictures, BufferPictures)

}  // namespace clinic::checks
