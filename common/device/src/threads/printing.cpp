// printf and assert in device code. Their text reaches the host only when it waits.
#include "threads/printing.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>
#include <string>

#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/scheduling.hpp"
#include "limits.hpp"

namespace clinic::device {
namespace {

constexpr std::size_t kLongestHeldOutput = std::size_t{8} << 20;

std::string held_output;

struct DeviceFormat {
    std::string text;
    int arguments = 0;  ///< The device's printf returns this, not the number of characters.
};

/// A GPU does not know the sizes z, j and t, and prints such a conversion as it stands.
DeviceFormat read_format(const char* format) {
    DeviceFormat read;
    for (const char* percent = nullptr; (percent = std::strchr(format, '%')) != nullptr;) {
        const char* letter = percent + 1 + std::strspn(percent + 1, "-+ #0123456789.*hl");
        if (*letter == '\0') break;
        read.text.append(format, percent);
        if (std::strchr("zjt", *letter) != nullptr) read.text += '%';
        read.text.append(percent, letter + 1);
        read.arguments += static_cast<int>(std::count(percent, letter, '*')) + (*letter != '%' ? 1 : 0);
        format = letter + 1;
    }
    read.text += format;
    return read;
}

}  // namespace

int device_printf(const char* format, std::va_list arguments) {
    if (format == nullptr) return -1;
    printf_was_used = true;
    char* text = nullptr;
    const DeviceFormat read = read_format(format);
    const int length = vasprintf(&text, read.text.c_str(), arguments);
    if (length < 0) return -2;
    held_output.append(text, length);
    events.printed({text, static_cast<std::size_t>(length)});
    std::free(text);
    if (held_output.size() > kLongestHeldOutput) flush_device_output();
    // The lanes of a warp print one statement together, before any goes on to the next.
    take_turns(address_of(__builtin_frame_address(0)));
    return read.arguments;
}

void flush_device_output() {
    if (held_output.empty()) return;
    std::fwrite(held_output.data(), 1, held_output.size(), stdout);
    held_output.clear();
}

void device_assertion_failed(const char* condition, const char* file, unsigned line, const char* function) {
    const uint3 block = running_thread->block->index;
    const uint3 thread = running_thread->index;
    std::fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n", file, line,
                 function, block.x, block.y, block.z, thread.x, thread.y, thread.z, condition);
    events.kernel_failed(cudaErrorAssert, fmt::format("the assertion `{}` is false", condition));
    abandon_kernel(cudaErrorAssert);
}

}  // namespace clinic::device

void __clinic_device_trap() {
    clinic::device::events.kernel_failed(cudaErrorLaunchFailure, "it calls __trap");
    clinic::device::abandon_kernel(cudaErrorLaunchFailure);
}
