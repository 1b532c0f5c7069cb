// How the values of a call travel between a test and the learner's process. Both sides include this.
//
// A request is the function's name, then its arguments. A reply is each buffer that was asked back, then the result;
// or one Refusal. Every item is a WireHeader and the bytes that it announces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace clinic::runner {

/// Holds the descriptors of the request and of the reply, as "3,4".
inline constexpr const char* kCallVariable = "CLINIC_CALL";
/// Holds the descriptor on which the device shows its memory at each launch that it skips.
inline constexpr const char* kMemoryVariable = "CLINIC_CALL_MEMORY";
/// Fills a buffer that the function is meant to write.
inline constexpr unsigned char kJunkByte = 0xCD;

/// The type of a value that passes between a test and the learner's process.
enum class ValueKind : std::uint32_t { Signed, Unsigned, Real, Struct, Nothing, Refusal };

/// Comes before each argument and result that passes between a test and the learner's process.
struct WireHeader {
    std::uint64_t count = 0;              ///< The number of elements.
    std::uint64_t element_bytes = 1;      ///< The size of each.
    ValueKind kind = ValueKind::Nothing;  ///< Their type.
    std::uint8_t is_array = 0;            ///< Otherwise it is one value.
    std::uint8_t has_bytes = 1;           ///< The values follow.
    std::uint16_t wanted_back = 0;        ///< The test wants them back after the call.
};

/// Holds every 64-bit integer exactly, on x86-64 and on 64-bit Arm.
using Number = long double;

/// Reads a number of this type, which need not be aligned.
template <class T>
Number load_as(const void* address) {
    T value;
    std::memcpy(&value, address, sizeof value);
    return static_cast<Number>(value);
}

/// Writes a number as this type.
template <class T>
void store_as(void* address, Number number) {
    const auto value = static_cast<T>(number);
    std::memcpy(address, &value, sizeof value);
}

/// Whether values of this kind and size are numbers that we can convert.
inline bool is_number(ValueKind kind, std::size_t bytes) {
    if (kind == ValueKind::Real) return bytes == sizeof(float) || bytes == sizeof(double);
    return kind < ValueKind::Real && (bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8);
}

/// Reads a number of any such kind and size.
inline Number load_number(const void* address, ValueKind kind, std::size_t bytes) {
    if (kind == ValueKind::Real) return bytes == sizeof(float) ? load_as<float>(address) : load_as<double>(address);
    const bool is_signed = kind == ValueKind::Signed;
    switch (bytes) {
        case 1: return is_signed ? load_as<std::int8_t>(address) : load_as<std::uint8_t>(address);
        case 2: return is_signed ? load_as<std::int16_t>(address) : load_as<std::uint16_t>(address);
        case 4: return is_signed ? load_as<std::int32_t>(address) : load_as<std::uint32_t>(address);
        default: return is_signed ? load_as<std::int64_t>(address) : load_as<std::uint64_t>(address);
    }
}

/// A whole number that does not fit wraps round, as it does in a call from C++.
inline void store_number(void* address, ValueKind kind, std::size_t bytes, Number number) {
    if (kind == ValueKind::Real) {
        bytes == sizeof(float) ? store_as<float>(address, number) : store_as<double>(address, number);
        return;
    }
    std::uint64_t little_endian = 0;
    number < 0 ? store_as<std::int64_t>(&little_endian, number) : store_as<std::uint64_t>(&little_endian, number);
    std::memcpy(address, &little_endian, bytes);
}

}  // namespace clinic::runner
