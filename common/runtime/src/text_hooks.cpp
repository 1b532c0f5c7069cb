// Strings and files that the program hands to the C and C++ libraries, whose own accesses the compiler does not report.
#include <printf.h>
#include <unistd.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <istream>

#include "clinic/device/access.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/host_heap.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names.

namespace {

namespace device = clinic::device;
using device::address_of;

const char* checked_string(const char* text, void* caller) {
    device::check_host_heap(address_of(text), 1, false, address_of(caller));
    if (text != nullptr && device::is_watched_on_host(address_of(text))) {
        const std::lock_guard lock(device::device_mutex());
        device::access_on_host(
            {.address = address_of(text), .size = device::string_bytes(text), .pc = address_of(caller)});
    }
    return text;
}

/// Whether a conversion such as %.4s may stop before the end of its string.
bool cuts_a_string(const char* format) {
    for (const char* dot = std::strchr(format, '.'); dot != nullptr; dot = std::strchr(dot + 1, '.')) {
        if (dot[1 + std::strspn(dot + 1, "0123456789*$")] == 's') return true;
    }
    return false;
}

void check_printed_strings(const char* format, std::va_list given, void* caller) {
    if (format == nullptr || std::strchr(format, 's') == nullptr || cuts_a_string(format)) return;
    std::array<int, 16> types{};
    const std::size_t count = std::min(parse_printf_format(format, types.size(), types.data()), types.size());
    std::va_list arguments;
    va_copy(arguments, given);
    for (std::size_t i = 0; i < count && types[i] != (PA_DOUBLE | PA_FLAG_LONG_DOUBLE); ++i) {
        if (types[i] == PA_DOUBLE) {
            va_arg(arguments, double);
            continue;
        }
        // Every other argument takes one word.
        const char* word = va_arg(arguments, const char*);
        if (types[i] == PA_STRING) checked_string(word, caller);
    }
    va_end(arguments);
}

}  // namespace

extern "C" {

int __clinic_host_printf(const char* format, ...) {
    std::va_list arguments;
    va_start(arguments, format);
    check_printed_strings(format, arguments, __builtin_return_address(0));
    const int result = std::vprintf(format, arguments);
    va_end(arguments);
    return result;
}

int __clinic_host_puts(const char* text) { return std::puts(checked_string(text, __builtin_return_address(0))); }

std::size_t __clinic_host_strlen(const char* text) {
    return std::strlen(checked_string(text, __builtin_return_address(0)));
}

int __clinic_host_strcmp(const char* a, const char* b) {
    return std::strcmp(checked_string(a, __builtin_return_address(0)), checked_string(b, __builtin_return_address(0)));
}

// std::cout << text
std::ostream* __clinic_host__ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc(std::ostream* stream,
                                                                                    const char* text) {
    return &(*stream << checked_string(text, __builtin_return_address(0)));
}

std::size_t __clinic_host_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
    device::write_to_file(address_of(from), size * count, address_of(__builtin_return_address(0)));
    return std::fwrite(from, size, count, file);
}

std::size_t __clinic_host_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
    // Only what the file really held counts.
    const std::size_t read = std::fread(to, size, count, file);
    device::copy_on_host(address_of(to), 0, size * read, address_of(__builtin_return_address(0)));
    return read;
}

ssize_t __clinic_host_write(int file, const void* from, std::size_t size) {
    device::write_to_file(address_of(from), size, address_of(__builtin_return_address(0)));
    return write(file, from, size);
}

ssize_t __clinic_host_read(int file, void* to, std::size_t size) {
    const ssize_t count = read(file, to, size);
    if (count > 0) device::copy_on_host(address_of(to), 0, count, address_of(__builtin_return_address(0)));
    return count;
}

// stream.write(from, size)
std::ostream* __clinic_host__ZNSo5writeEPKcl(std::ostream* stream, const char* from, std::streamsize size) {
    device::write_to_file(address_of(from), size, address_of(__builtin_return_address(0)));
    return &stream->write(from, size);
}

// stream.read(to, size)
std::istream* __clinic_host__ZNSi4readEPcl(std::istream* stream, char* to, std::streamsize size) {
    device::copy_on_host(address_of(to), 0, stream->read(to, size).gcount(), address_of(__builtin_return_address(0)));
    return stream;
}
}

// NOLINTEND(bugprone-reserved-identifier)
