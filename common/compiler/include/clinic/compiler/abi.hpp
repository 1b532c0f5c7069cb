/// @file
/// The tables that the compiler puts in a checked program, and that the runtime reads.
///
/// Every member of a table is eight bytes wide, so that the compiler can lay one out as a plain list.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clinic::abi {

/// Travels beside a value in device code. It is 0 for a sound value, and otherwise says why the value is undefined.
using Label = std::uint64_t;

/// What the two lowest bits of a label say about the rest.
enum class LabelKind : Label {
    Site,       ///< The label is the address of the Site that made the value.
    Unwritten,  ///< The value was loaded from memory that nothing wrote.
    IdleLane,   ///< The value was shuffled from a lane that took no part.
};

/// The kind of a label that is not 0.
constexpr LabelKind kind_of(Label label) { return static_cast<LabelKind>(label & 3); }

/// Marks the unwritten bytes of a local variable until something reads them.
inline constexpr Label kFreshLabel = 3;

/// How many labels a call can pass or return.
inline constexpr std::size_t kLabelSlots = 1024;

/// Fresh memory holds this in every byte. As a float it is tiny, like the zeros that a GPU often happens to have.
inline constexpr unsigned char kFreshByte = 0xa5;

/// Each word of the host's fresh memory holds this. Real data hardly ever does, so it can be recognised after any copy.
inline constexpr std::uint32_t kFreshHostWord = 0xa5b7'c9d3;

/// The bits of Site::flags.
enum SiteFlag : std::uint64_t {
    kCopy = 1,      ///< A structure or a block of bytes is only being moved.
    kVolatile = 2,  ///< The access is volatile.
    kSetsBits = 4,  ///< The load is the first half of setting a bit-field.
    kQuotient = 8,  ///< Not an access: a division, whose result is undefined when the divisor is zero.
};

/// One place in device code that touches memory or makes an undefined value.
struct Site {
    void* cache;                  ///< The fast path's own: the shadow memory that this site used last.
    std::uint64_t number;         ///< The fast path's own: the site's number in records.
    std::uint64_t flags;          ///< Any of SiteFlag.
    std::uint64_t alignment;      ///< What the GPU demands of the address.
    std::uint64_t element_bytes;  ///< Of what `variable` points to, or 0.
    const char* variable;         ///< The pointer or variable as the source names it, or null.
    const char* type;             ///< The name of the type that is accessed, or null.
    const char* file;             ///< Null in a library's code.
    std::uint64_t line;           ///< In `file`.
};

/// Where a variable of device code lives.
enum class Storage : std::uint64_t { Device, Constant, Managed, Literal, Shared, DynamicShared, Local };

/// A variable of device code.
struct Variable {
    void* address;                ///< Null for shared and local variables, which have a copy in each block or thread.
    std::uint64_t number;         ///< The runtime's own.
    Storage storage;              ///< Where it lives.
    std::uint64_t size;           ///< In bytes.
    std::uint64_t element_bytes;  ///< Of an array, and otherwise the whole size.
    std::uint64_t columns;        ///< Of a two-dimensional array, and otherwise 0.
    const char* name;             ///< Null for a temporary or a literal.
    const char* file;             ///< Null in a library's code.
    std::uint64_t line;           ///< In `file`.
};

/// One parameter of a kernel.
struct Parameter {
    std::uint64_t size;            ///< In bytes.
    std::uint64_t alignment;       ///< In bytes.
    std::uint64_t is_pointer;      ///< 1 or 0.
    std::uint64_t may_be_written;  ///< 0 if it is certain that the kernel writes nothing through it.
};

/// A kernel, and what its call graph says about it.
struct Kernel {
    void (*entry)(void* const* arguments);  ///< Runs one thread.
    const char* name;                       ///< Without namespaces and template arguments.
    std::uint64_t max_threads;              ///< From `__launch_bounds__`, or 0.
    std::uint64_t static_shared_bytes;      ///< Of the `__shared__` variables that it can reach.
    std::uint64_t reaches_fence;            ///< 1 if it can reach a fence.
    std::uint64_t reaches_warp_order;       ///< 1 if it can reach a warp operation or a tile's barrier.
    std::uint64_t is_self_contained;        ///< 1 if its blocks need nothing that is kept for the whole device.
    std::uint64_t synchronises;             ///< 1 if it can reach a fence, or an atomic that may be a lock or a flag.
    std::uint64_t acts_outside;             ///< 1 if it can reach the heap, a launch or the runtime API.
    std::uint64_t launches_kernels;         ///< 1 if it is known to reach a launch.
    std::uint64_t parameter_count;          ///< The length of `parameters`.
    const Parameter* parameters;            ///< In order.
};

/// What a kernel's `printf` was given in one place.
enum class Printed : std::uint64_t { Integer32, Integer64, Real, Pointer, Structure };

/// One argument of a kernel's `printf`.
struct PrintArgument {
    Printed type;        ///< After C's promotions.
    std::uint64_t bits;  ///< The value.
};

/// Integer arithmetic that C++ leaves undefined, and to which a GPU gives a result.
enum class Arithmetic : std::uint64_t {
    Overflow,
    WideShift,
    Constant,  ///< A division by zero or a wide shift whose operands are all constants.
};

/// Where the device's memory starts. Linux puts nothing there by itself, whatever the limit on the stack: with none,
/// its own mappings start at 0x4000'0000'0000 on Arm.
constexpr std::uintptr_t arena_begin(bool is_arm) { return is_arm ? 0x5800'0000'0000 : 0x3000'0000'0000; }
/// The same for the CPU that this is compiled for.
#ifdef __aarch64__
inline constexpr std::uintptr_t kArenaBegin = arena_begin(true);
#else
inline constexpr std::uintptr_t kArenaBegin = arena_begin(false);
#endif

/// What a thread tells the runtime of its way through a program that was built for counting.
enum class Flow : std::uint64_t {
    Branch,  ///< It takes one way of a branch in the user's source.
    Round,   ///< It starts a round of a loop.
    Call,    ///< It calls a function that may have such branches.
    Return,  ///< That call has returned.
};

/// The size of the range that holds the device's memory.
inline constexpr std::uintptr_t kArenaBytes = std::uintptr_t{1} << 45;

/// Host code looks up each address, shifted by this much, in a table that says whether the runtime must see it.
inline constexpr unsigned kWatchShift = 8;
/// The length of that table, around which addresses wrap.
inline constexpr std::size_t kWatchCount = std::size_t{1} << 20;

}  // namespace clinic::abi
