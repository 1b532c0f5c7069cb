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

/// The device's printf returns this, not the number of characters.
int count_arguments(const char* format) {
    int count = 0;
    while ((format = std::strchr(format, '%')) != nullptr) {
        const std::size_t flags = std::strspn(++format, "-+ #0123456789.*hlzjt");
        count += static_cast<int>(std::count(format, format + flags, '*'));
        format += flags;
        if (*format == '\0') break;
        count += *format++ != '%' ? 1 : 0;
    }
    return count;
}

}  // namespace

int device_printf(const char* format, std::va_list arguments) {
    if (format == nullptr) return -1;
    printf_was_used = true;
    char* text = nullptr;
    const int length = vasprintf(&text, format, arguments);
    if (length < 0) return -2;
    held_output.append(text, length);
    events.printed({text, static_cast<std::size_t>(length)});
    std::free(text);
    if (held_output.size() > kLongestHeldOutput) flush_device_output();
    return count_arguments(format);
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
