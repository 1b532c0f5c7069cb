/// @file
/// The program's loads and stores. The device judges where each one lands, announces it or its fault, and makes a
/// faulty one harmless or ends the kernel.
#pragma once

#include <array>

#include "clinic/device/arena.hpp"
#include "clinic/device/threads.hpp"

namespace clinic::device {

/// What an access does, from the weakest to the strongest.
enum class AccessKind : std::uint8_t {
    Read,
    Poll,    ///< A read that may meet atomics: it is volatile or atomic, or it seeds an atomicCAS loop.
    Atomic,  ///< Or a volatile store straight after a fence.
    BlockAtomic,
    Write,
};

/// One access to memory, before it is made.
struct Access {
    Address address = 0;                 ///< Its first byte.
    std::size_t size = 0;                ///< In bytes.
    AccessKind kind = AccessKind::Read;  ///< A read, a write or an atomic.
    Address pc = 0;                   ///< The return address of its hook. 0 when the runtime makes it for the program.
    const abi::Site* site = nullptr;  ///< Only in device code.
    Address base = 0;                 ///< The pointer from which the address was worked out, if that is known.
    bool is_copy = false;             ///< The bytes are only being moved, or are replaced without being read.
    bool is_volatile = false;         ///< As the source declared it.
    mutable abi::Label label = 0;     ///< A listener may give a label to the value that device code loads.
    /// An asynchronous copy may touch memory at any time until it is waited for, so it is announced at both ends.
    /// An asynchronous copy is announced twice: as it starts, and as it ends.
    enum class Timing : std::uint8_t { Now, CopyStarts, CopyEnds };
    Timing timing = Timing::Now;  ///< Which of those this is.

    /// Whether it may change memory.
    bool changes() const { return kind > AccessKind::Poll; }
};

/// Why an access may not be made.
enum class FaultKind {
    OutOfBounds,
    InPadding,  ///< After the end of a pitched row.
    Freed,      ///< Or a local variable whose life has ended.
    Misaligned,
    Foreign,       ///< A kernel's, outside all of the device's memory.
    HostOnDevice,  ///< The host's, in memory that only the device can reach.
    OtherThreads,  ///< A local variable of another thread.
    OtherBlocks,   ///< Shared memory of another block.
    OtherDevices,  ///< Memory of another device, to which this one has no peer access.
    ConstantWrite,
    AtomicOnLocal,
};

/// An access that may not be made.
struct Fault {
    FaultKind kind;                          ///< Why not.
    const Access& access;                    ///< What was tried.
    const Allocation* allocation = nullptr;  ///< That it was meant for, if one is known.
    std::size_t alignment = 0;               ///< That a misaligned access lacks.
};

/// One end of a copy.
struct CopyEnd {
    Allocation* allocation = nullptr;  ///< Null for the host's own memory.
    Address address = 0;               ///< 0 for the source of a memset.
};

/// A load or a store of the running thread. Gives the allocation if the access was sound.
/// @param access What the thread is about to do. A volatile store may turn out to be a flag's.
/// @param frame That of the hook, where the thread waits if it gives way to others.
Allocation* access_in_kernel(Access& access, Address frame);

/// The same for an atomic, which this also carries out. Gives the old value.
Bits atomic_in_kernel(const Access& access, AtomicOp op, __clinic::AtomicType type, Scope scope, Bits operand,
                      Bits extra, bool result_used, Address frame);

/// Lets the others run if this load has seen the same value before, so that a thread may spin on a plain variable.
void poll_plainly(Address address, std::size_t size, Address frame);

/// A load or a store of the host's, at an address that is watched.
void access_on_host(const Access& access);
/// The host's memcpy, memmove or memset. An end at address 0 is of no interest.
void copy_on_host(Address to, Address from, std::size_t size, Address pc);
/// The host writes these bytes to a file.
void write_to_file(Address from, std::size_t size, Address pc);

/// The runtime reads or writes these bytes for the running thread or work: a texture fetch, a library's routine.
void touch(Address address, std::size_t size, AccessKind kind);

/// The number of bytes that reading this string touches, counted only as far as there is memory.
std::size_t string_bytes(const char* text);

/// For each stretch of the host's memory, the number of watched objects that may lie in it, and kNearPoison.
extern std::array<std::uint8_t, abi::kWatchCount> host_watches __asm__("__clinic_host_watches");

/// The stretch has held a red zone or a freed block of the host's heap.
inline constexpr std::uint8_t kNearPoison = 0x80;

/// The entry of `host_watches` for this address.
inline std::uint8_t& host_watch_of(Address address) {
    return host_watches[(address >> abi::kWatchShift) % host_watches.size()];
}

/// Whether the host's accesses to this address must reach `access_on_host`.
inline bool is_watched_on_host(Address address) {
    return is_in_arena(address) || (host_watch_of(address) & ~kNearPoison) != 0;
}

/// The same for any byte of a range.
bool is_watched_on_host(Address begin, std::size_t size);
/// Starts watching a range, or with a `change` of -1 stops.
void watch_on_host(Address begin, std::size_t size, int change);

}  // namespace clinic::device
