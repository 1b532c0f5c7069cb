// The hooks of plain loads and stores. They are linked into the user's program, since a call that far away, into a
// shared library, takes twice as long.
#include "clinic/checks/short_path.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler chose these names.

#define CLINIC_HOOK(verb, size, kind)                                                                               \
    extern "C" [[gnu::visibility("hidden")]] void __tsan_##verb##size(void* address) {                              \
        using clinic::device::address_of;                                                                           \
        clinic::checks::on_access<size, clinic::checks::AccessKind::kind>(address_of(address),                      \
                                                                          address_of(__builtin_return_address(0))); \
    }
#define CLINIC_HOOKS_OF_SIZE(size) CLINIC_HOOK(read, size, Read) CLINIC_HOOK(write, size, Write)

CLINIC_HOOKS_OF_SIZE(1)
CLINIC_HOOKS_OF_SIZE(2)
CLINIC_HOOKS_OF_SIZE(4)
CLINIC_HOOKS_OF_SIZE(8)
CLINIC_HOOKS_OF_SIZE(16)

// NOLINTEND(bugprone-reserved-identifier)
