// The limits of the device: an H100's, with few multiprocessors so that a full cooperative grid fits in memory.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clinic::device {

inline constexpr unsigned kMultiprocessors = 4;
inline constexpr unsigned kRealMultiprocessors = 132;
inline constexpr unsigned kThreadsPerMultiprocessor = 2048;
inline constexpr unsigned kBlocksPerMultiprocessor = 32;
inline constexpr std::size_t kSharedBytesPerMultiprocessor = std::size_t{228} * 1024;

inline constexpr unsigned kThreadsPerBlock = 1024;
inline constexpr unsigned kLargestBlockZ = 64;
inline constexpr unsigned kLargestGridX = 0x7fff'ffff;
inline constexpr unsigned kLargestGridYZ = 65535;
inline constexpr std::size_t kFirstHeapBytes = std::size_t{8} << 20;
inline constexpr std::size_t kSharedBytesPerBlock = std::size_t{48} * 1024;
inline constexpr std::size_t kSharedBytesPerBlockOptIn = std::size_t{227} * 1024;
inline constexpr std::size_t kPitchAlignment = 512;

/// The values of cudaDeviceSetLimit that the device acts on.
inline std::size_t heap_limit_bytes = kFirstHeapBytes;
/// A buffer's size is fixed once a kernel has used it.
inline bool heap_was_used = false;
inline bool printf_was_used = false;

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// How many blocks of this size one multiprocessor holds.
constexpr unsigned resident_blocks(unsigned threads, std::size_t shared_bytes) {
    constexpr std::size_t kReservedSharedBytes = 1024;
    constexpr std::size_t kSharedGranule = 128;
    const std::size_t by_threads = kThreadsPerMultiprocessor / round_up(threads, 32);
    const std::size_t by_memory =
        kSharedBytesPerMultiprocessor / (round_up(shared_bytes, kSharedGranule) + kReservedSharedBytes);
    const std::size_t fewer = by_threads < by_memory ? by_threads : by_memory;
    return fewer < kBlocksPerMultiprocessor ? static_cast<unsigned>(fewer) : kBlocksPerMultiprocessor;
}

}  // namespace clinic::device
