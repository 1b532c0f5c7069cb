// The compiler's -fsanitize=thread puts a call before every load and store. These take the place of its own library,
// together with in_program/plain_hooks.cpp.
#include "clinic/checks/checks.hpp"
#include "clinic/checks/short_path.hpp"
#include "session.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chose these names.

using clinic::checks::AccessKind;
using clinic::device::address_of;

namespace {

void on_range(void* address, std::size_t size, AccessKind kind, std::uintptr_t pc, std::uintptr_t frame) {
    clinic::checks::on_range_access({.address = address_of(address),
                                     .size = size,
                                     .kind = kind,
                                     .pc = pc,
                                     .is_aggregate = true,
                                     .is_loosely_aligned = true},
                                    frame);
}

}  // namespace

#define CLINIC_CALLER address_of(__builtin_return_address(0))
#define CLINIC_FRAME address_of(__builtin_frame_address(0))

#define CLINIC_HOOKS(verb, size, kind)                                                                         \
    extern "C" void __tsan_unaligned_##verb##size(void* address) {                                             \
        on_range(address, size, kind, CLINIC_CALLER, CLINIC_FRAME);                                            \
    }                                                                                                          \
    extern "C" void __tsan_volatile_##verb##size(void* address) {                                              \
        clinic::checks::check_volatile_access({address_of(address), size, kind, CLINIC_CALLER}, CLINIC_FRAME); \
        clinic::device::keep_frame();                                                                          \
    }                                                                                                          \
    extern "C" void __tsan_unaligned_volatile_##verb##size(void* address) {                                    \
        on_range(address, size, kind, CLINIC_CALLER, CLINIC_FRAME);                                            \
    }

#define CLINIC_HOOKS_OF_SIZE(size) \
    CLINIC_HOOKS(read, size, AccessKind::Read) CLINIC_HOOKS(write, size, AccessKind::Write)

CLINIC_HOOKS_OF_SIZE(1)
CLINIC_HOOKS_OF_SIZE(2)
CLINIC_HOOKS_OF_SIZE(4)
CLINIC_HOOKS_OF_SIZE(8)
CLINIC_HOOKS_OF_SIZE(16)

extern "C" {

void __tsan_init() { clinic::runtime::start_session(); }

void __tsan_read_range(void* address, std::size_t size) {
    on_range(address, size, AccessKind::Read, CLINIC_CALLER, CLINIC_FRAME);
}

void __tsan_write_range(void* address, std::size_t size) {
    on_range(address, size, AccessKind::Write, CLINIC_CALLER, CLINIC_FRAME);
}

void __tsan_vptr_read(void* address) {
    clinic::checks::on_access<sizeof(void*), AccessKind::Read>(address_of(address), CLINIC_CALLER);
    // clang does not report the read from the table itself.
    if (clinic::device::running_thread != nullptr && !clinic::device::is_on_device_stack(address_of(address))) {
        clinic::checks::check_table_use(*static_cast<std::uintptr_t*>(address), CLINIC_CALLER);
    }
    clinic::device::keep_frame();
}

void __tsan_vptr_update(void* address, void* table) {
    clinic::checks::note_table_set(address_of(address), address_of(table));
    clinic::checks::on_access<sizeof(void*), AccessKind::Write>(address_of(address), CLINIC_CALLER);
}

void __tsan_func_entry(void* /*caller*/) {}
void __tsan_func_exit() {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}
}

// NOLINTEND(bugprone-reserved-identifier)
