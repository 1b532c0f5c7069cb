// Shadow memory for the host's heap: which bytes the program must not touch. Reading it takes no lock.
#pragma once

#include "clinic/device/call_stack.hpp"

namespace clinic::device {

/// `begin + size` is rounded up to a multiple of 8. One thread at a time may change the shadow memory.
void poison(Address begin, std::size_t size);
void unpoison(Address begin, std::size_t size);
/// The first poisoned address in the range, or 0.
Address first_poisoned(Address begin, std::size_t size);

}  // namespace clinic::device
