#include "memory/snapshot.hpp"

#include <unistd.h>

#include <cstdlib>

#include "clinic/device/memory.hpp"

namespace clinic::device {

void send_memory_snapshot() {
    static std::size_t bytes_left = std::size_t{16} << 20;
    const char* descriptor = std::getenv("CLINIC_CALL_MEMORY");
    if (descriptor == nullptr) return;
    for (const Allocation* allocation : live_allocations()) {
        const bool is_the_hosts = allocation->space == Space::Pinned || allocation->space == Space::Registered;
        if (is_the_hosts || allocation->is_host_name || allocation->is_literal || allocation->size > bytes_left)
            continue;
        bytes_left -= allocation->size;
        const auto* bytes = reinterpret_cast<const void*>(allocation->begin);
        if (write(static_cast<int>(std::strtol(descriptor, nullptr, 10)), bytes, allocation->size) < 0) return;
    }
}

}  // namespace clinic::device
