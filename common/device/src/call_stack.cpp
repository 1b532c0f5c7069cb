#include "clinic/device/call_stack.hpp"

#include <pthread.h>
#include <unistd.h>

#include <algorithm>

#include "clinic/device/arena.hpp"
#include "clinic/device/image.hpp"

extern "C" void* __libc_stack_end;  // NOLINT(bugprone-reserved-identifier): glibc's name.

namespace clinic::device {
namespace {

Address host_stack_top() {
    thread_local const Address top = [] {
        // Asking about the main thread would read /proc, which a sandbox may lack.
        if (gettid() == getpid()) return address_of(__libc_stack_end);
        pthread_attr_t attributes;
        void* bottom = nullptr;
        std::size_t size = 0;
        if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
            pthread_attr_getstack(&attributes, &bottom, &size);
            pthread_attr_destroy(&attributes);
        }
        return address_of(bottom) + size;
    }();
    return top;
}

}  // namespace

CallStack CallStack::here() { return from(address_of(__builtin_frame_address(0))); }

CallStack CallStack::from(Address frame_pointer, Address pc) {
    const Address top =
        is_on_device_stack(frame_pointer) ? ((frame_pointer >> kStackShift) + 1) << kStackShift : host_stack_top();
    CallStack stack;
    // A frame starts with its caller's frame pointer and the return address. Code built without frame pointers
    // leaves anything there, so each step must stay on the stack and go up.
    while (stack.size_ < stack.frames_.size()) {
        if (is_users_code(pc)) stack.frames_[stack.size_++] = {pc, frame_pointer};
        if (frame_pointer == 0 || frame_pointer % alignof(Address) != 0 || frame_pointer > top - 2 * sizeof(Address))
            break;
        const Address* links = pointer_to<Address>(frame_pointer);
        pc = links[1];
        frame_pointer = links[0] > frame_pointer ? links[0] : top;
    }
    return stack;
}

bool is_on_host_stack(Address address) {
    const Address here = address_of(__builtin_frame_address(0));
    return !is_on_device_stack(here) && address >= here && address < host_stack_top();
}

}  // namespace clinic::device
