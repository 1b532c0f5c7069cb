#include "races/read_only_buffers.hpp"

#include "clinic/device/memory.hpp"

namespace clinic::checks {

void ReadOnlyBuffers::mark(const device::Launch& launch) {
    const abi::Kernel& facts = launch.kernel->facts;
    std::vector<Shadow*> written;
    for (std::size_t index = 0; index < facts.parameter_count; ++index) {
        if (facts.parameters[index].is_pointer == 0) continue;
        const device::Allocation* buffer =
            device::find_allocation(*static_cast<const Address*>(launch.arguments[index]));
        // A kernel can also write a variable by its name.
        if (buffer == nullptr || !buffer->live || buffer->declared || !device::is_in_arena(buffer->begin)) continue;
        Shadow& shadow = shadow_of(*buffer);
        const bool is_candidate = facts.parameters[index].may_be_written == 0 && shadow.unwritten.count() == 0;
        (is_candidate ? marked_ : written).push_back(&shadow);
    }
    for (Shadow* shadow : marked_) {
        shadow->is_only_read = true;
        shadow->close_fast_path();
    }
    for (Shadow* shadow : written) shadow->is_only_read = false;
}

void ReadOnlyBuffers::unmark_all() {
    for (Shadow* shadow : marked_) {
        shadow->is_only_read = false;
        shadow->close_fast_path();
    }
    marked_.clear();
}

}  // namespace clinic::checks
