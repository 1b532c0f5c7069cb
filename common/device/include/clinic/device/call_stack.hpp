#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace clinic::device {

using Address = std::uintptr_t;  ///< A pointer as a number, so that a wild one can be compared safely.

/// A pointer's number.
inline Address address_of(const volatile void* pointer) { return reinterpret_cast<Address>(pointer); }

/// The pointer that a number stands for.
template <class T = std::byte>
T* pointer_to(Address address) {
    return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): a simulator works in addresses.
}

/// One call on a stack.
struct Frame {
    Address pc = 0;             ///< A return address in the function.
    Address frame_pointer = 0;  ///< Where its local variables are found.
};

/// The innermost frames of the user's own functions.
class CallStack {
public:
    /// The caller's own stack.
    static CallStack here();
    /// `frame_pointer` belongs to a live frame, of this thread or of a suspended device thread.
    static CallStack from(Address frame_pointer, Address pc = 0);

    /// The innermost frame.
    const Frame* begin() const { return frames_.data(); }
    /// Past the outermost frame.
    const Frame* end() const { return frames_.data() + size_; }

private:
    std::array<Frame, 16> frames_;
    std::size_t size_ = 0;
};

/// Put after a function's last call, it stops the compiler from dropping the frame before making that call.
inline void keep_frame() { asm volatile(""); }

/// Whether `address` is in a live frame of the calling host thread.
bool is_on_host_stack(Address address);

}  // namespace clinic::device
