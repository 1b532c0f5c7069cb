// Takes the place of the learner's main: reads one call, makes it, and replies. It uses no library template, since the
// learner's instrumented copy of one would replace ours. For the same reason it avoids `write`, which is a fine name
// for a variable.
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "call_stub.h"
#include "clinic/runner/wire.hpp"

extern "C" int __real_main(int, char**, char**) __attribute__((weak));

// The checker's malloc, which remembers each block's size. A program for a GPU has none.
extern "C" void* __clinic_host_malloc(std::size_t) __attribute__((weak));

namespace {

using clinic::runner::ValueKind;
using clinic::runner::WireHeader;
using clinic_stub::Shape;
using clinic_stub::Size;

struct Item {
    WireHeader header;
    void* bytes = nullptr;

    Size size() const { return header.count * header.element_bytes; }
};

constexpr Size kMaxArguments = 64;

int request_descriptor = -1;
int reply_descriptor = -1;
off_t request_offset = 0;
Item arguments[kMaxArguments];
Size argument_count = 0;
Item result;

bool receive(void* destination, Size size) {
    for (Size done = 0; done < size;) {
        const ssize_t count = syscall(SYS_pread64, request_descriptor, static_cast<char*>(destination) + done,
                                      size - done, request_offset);
        if (count <= 0) return false;
        done += count;
        request_offset += count;
    }
    return true;
}

void send(const void* source, Size size) {
    for (Size done = 0; done < size;) {
        const ssize_t count =
            syscall(SYS_write, reply_descriptor, static_cast<const char*>(source) + done, size - done);
        if (count < 0 && errno != EINTR) return;
        if (count > 0) done += count;
    }
}

void send(const Item& item) {
    send(&item.header, sizeof item.header);
    send(item.bytes, item.size());
}

[[noreturn]] __attribute__((format(printf, 1, 2))) void refuse(const char* format, ...) {
    char text[256];
    va_list values;
    va_start(values, format);
    std::vsnprintf(text, sizeof text, format, values);
    va_end(values);
    send({{.count = std::strlen(text), .kind = ValueKind::Refusal}, text});
    std::exit(EXIT_FAILURE);
}

/// Each buffer is a heap block of exactly its size, which lets the checker see an overrun.
void* allocate(Size size) {
    void* block = __clinic_host_malloc != nullptr ? __clinic_host_malloc(size) : std::malloc(size);
    if (block == nullptr && size != 0) refuse("there is no memory for a buffer of %zu bytes", size);
    return block;
}

bool receive(Item& item) {
    if (!receive(&item.header, sizeof item.header)) return false;
    item.bytes = allocate(item.size());
    if (item.header.has_bytes != 0) return receive(item.bytes, item.size());
    std::memset(item.bytes, clinic::runner::kJunkByte, item.size());
    return true;
}

/// Structs are compared by size alone, since the test declares its own.
bool fits(const Item& item, Shape shape) {
    const auto kind = static_cast<ValueKind>(shape.kind);
    if (kind == ValueKind::Struct || item.header.kind == ValueKind::Struct) {
        return shape.is_array ? item.size() % shape.element_bytes == 0 : item.size() == shape.element_bytes;
    }
    return item.header.element_bytes == shape.element_bytes && (shape.is_array || item.header.count == 1) &&
           (kind == ValueKind::Real) == (item.header.kind == ValueKind::Real);
}

void call_main(int count, char** words, char** environment) {
    if (__real_main == nullptr) refuse("the file has no main");
    const int status = __real_main(count, words, environment);
    clinic_stub::send_result(status);
}

}  // namespace

void clinic_stub::clinic_stub_expect(Size parameters) {
    if (parameters != argument_count) {
        refuse("the number of its parameters is %zu, not %zu", parameters, argument_count);
    }
}

void* clinic_stub::clinic_stub_argument(Size index, Shape shape, Size* count) {
    const Item& item = arguments[index];
    const auto kind = static_cast<ValueKind>(shape.kind);
    if (!shape.is_array && item.header.is_array == 0 && is_number(kind, shape.element_bytes) &&
        is_number(item.header.kind, item.header.element_bytes)) {
        void* converted = allocate(shape.element_bytes);
        store_number(converted, kind, shape.element_bytes,
                     load_number(item.bytes, item.header.kind, item.header.element_bytes));
        return converted;
    }
    const bool number_for_pointer =
        shape.is_array && item.header.is_array == 0 && item.header.kind != ValueKind::Struct;
    if (number_for_pointer || !fits(item, shape)) refuse("parameter %zu has another type than it had", index + 1);
    if (count != nullptr) *count = item.size() / shape.element_bytes;
    return item.bytes;
}

void clinic_stub::clinic_stub_update(Size index, const void* elements, Size count) {
    const Item& item = arguments[index];
    if (item.header.wanted_back == 0) return;
    if (count != item.header.count) refuse("it changed the length of parameter %zu", index + 1);
    if (count != 0) std::memcpy(item.bytes, elements, item.size());
}

void clinic_stub::clinic_stub_return(Shape shape, const void* elements, Size count) {
    result.header = {count, shape.element_bytes, static_cast<ValueKind>(shape.kind), shape.is_array};
    result.bytes = allocate(result.size());
    if (count != 0) std::memcpy(result.bytes, elements, result.size());
}

extern "C" int __wrap_main(int count, char** words, char** environment) {
    const char* descriptors = std::getenv(clinic::runner::kCallVariable);
    if (descriptors == nullptr) return __real_main != nullptr ? __real_main(count, words, environment) : EXIT_FAILURE;
    char* comma = nullptr;
    request_descriptor = static_cast<int>(std::strtol(descriptors, &comma, 10));
    reply_descriptor = static_cast<int>(std::strtol(comma + 1, nullptr, 10));

    Item name;
    if (!receive(name)) refuse("the call did not arrive");
    while (argument_count < kMaxArguments && receive(arguments[argument_count])) ++argument_count;

    const auto* function = static_cast<const char*>(name.bytes);
    if (std::strcmp(function, "main") == 0) {
        call_main(count, words, environment);
    } else if (!clinic_stub::clinic_stub_dispatch(function)) {
        refuse("it is not listed under `functions` in lesson.toml");
    }

    for (Size index = 0; index < argument_count; ++index) {
        if (arguments[index].header.wanted_back != 0) send(arguments[index]);
    }
    send(result);
    return EXIT_SUCCESS;
}
