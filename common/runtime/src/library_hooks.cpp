// The user's calls of the C library that mean something else in a kernel, or that the checks must see. The linker
// sends each name in wrapped_functions.txt to a function whose name starts with __wrap_.
#include <sys/time.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "clinic/checks/checks.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/threads.hpp"
#include "session.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the compiler chose these names.

namespace checks = clinic::checks;
namespace device = clinic::device;
using device::address_of;

extern "C" {

[[noreturn]] void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) noexcept;

void __wrap___assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
    if (device::running_thread != nullptr) device::device_assertion_failed(condition, file, line, function);
    __assert_fail(condition, file, line, function);
}

void __wrap_exit(int status) {
    clinic::runtime::note_exit_call();
    std::exit(status);
}

void* __wrap_memmove(void* to, const void* from, std::size_t size) {
    checks::check_block_write(address_of(to), address_of(from), size, address_of(__builtin_return_address(0)));
    return std::memmove(to, from, size);
}

void* __wrap_memset(void* to, int value, std::size_t size) {
    checks::check_block_write(address_of(to), 0, size, address_of(__builtin_return_address(0)));
    return std::memset(to, value, size);
}

void* __wrap_memcpy(void* to, const void* from, std::size_t size) __attribute__((alias("__wrap_memmove")));
// Newer versions of clang call these for copies of structures.
void* __tsan_memcpy(void* to, const void* from, std::size_t size) __attribute__((alias("__wrap_memmove")));
void* __tsan_memmove(void* to, const void* from, std::size_t size) __attribute__((alias("__wrap_memmove")));
void* __tsan_memset(void* to, int value, std::size_t size) __attribute__((alias("__wrap_memset")));

int __wrap_memcmp(const void* a, const void* b, std::size_t size) {
    for (const void* side : {a, b})
        checks::check_block_read(address_of(side), size, address_of(__builtin_return_address(0)));
    return std::memcmp(a, b, size);
}

std::clock_t __wrap_clock() {
    if (device::running_thread != nullptr) return static_cast<std::clock_t>(__clinic_device_clock());
    checks::note_clock_read("clock");
    return std::clock();
}

int __wrap_clock_gettime(clockid_t clock, timespec* time) {
    checks::note_clock_read("clock_gettime");
    return clock_gettime(clock, time);
}

int __wrap_gettimeofday(timeval* time, void* zone) {
    checks::note_clock_read("gettimeofday");
    return gettimeofday(time, zone);
}

std::chrono::steady_clock::rep __wrap__ZNSt6chrono3_V212steady_clock3nowEv() {
    checks::note_clock_read("steady_clock::now");
    return std::chrono::steady_clock::now().time_since_epoch().count();
}

std::chrono::system_clock::rep __wrap__ZNSt6chrono3_V212system_clock3nowEv() {
    checks::note_clock_read("system_clock::now");
    return std::chrono::system_clock::now().time_since_epoch().count();
}
}

// NOLINTEND(bugprone-reserved-identifier)
