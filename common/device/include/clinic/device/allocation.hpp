#pragma once

#include <memory>

#include "clinic/compiler/abi.hpp"
#include "clinic/device/call_stack.hpp"

namespace clinic::device {

struct Thread;

/// The kinds of memory.
enum class Space : std::uint8_t {
    Global,      ///< cudaMalloc and its kin
    Array,       ///< cudaMallocArray
    Heap,        ///< malloc or new in a kernel
    Managed,     ///< cudaMallocManaged or a __managed__ variable
    Pinned,      ///< cudaMallocHost
    Registered,  ///< cudaHostRegister
    Variable,    ///< __device__
    Constant,    ///< __constant__
    Shared,
    Local,  ///< A variable of a device function, unless the compiler proved that it needs no checks
};

using abi::kFreshByte;

/// What a listener keeps beside an allocation.
struct Attachment {
    virtual ~Attachment() = default;
};

/// One object in device-visible memory. A record outlives its memory, and is reused only long after the free.
struct Allocation {
    Address begin = 0;                       ///< Its first byte.
    std::size_t size = 0;                    ///< In bytes.
    std::unique_ptr<Attachment> attachment;  ///< The checks' shadow memory.
    Space space = Space::Global;             ///< The kind of memory.
    bool live = false;                       ///< False once it is freed or out of scope.
    bool dynamic = false;                    ///< Shared memory that the launch sized.
    bool declared = false;                   ///< A variable of the program, which is never freed.
    bool is_host_name = false;               ///< Not the variable, but what its name stands for in host code.
    bool is_literal = false;          ///< A constant of the code, such as a string or a table of virtual functions.
    bool is_dormant = false;          ///< A graph's memory, whose address is fixed, while no launch has it allocated.
    bool is_stream_ordered = false;   ///< From cudaMallocAsync or a graph.
    int device = 0;                   ///< That was current when it was allocated.
    const unsigned* peers = nullptr;  ///< A bit for each other device that may use it. Null if all may.
    unsigned flags = 0;               ///< As given to the allocating call.
    std::uint64_t serial = 0;         ///< Tells apart the allocations that have used this record.

    std::size_t pitch = 0;      ///< 0 unless the memory has padded rows.
    std::size_t row_bytes = 0;  ///< The part of each row that is not padding.

    const char* name = nullptr;     ///< Known here only for declared variables and arrays.
    std::size_t element_bytes = 0;  ///< 0 unless the declaration says.
    std::size_t columns = 0;        ///< Of a two-dimensional shared array.
    const char* file = nullptr;     ///< Of the declaration, or null.
    int line = 0;                   ///< Of the declaration.

    const Thread* owner = nullptr;  ///< Of a local variable.
    const char* made_by = "";       ///< The allocating function.
    Address result_variable = 0;    ///< Where the allocating call stored the pointer.
    CallStack made_at;              ///< Where that was called.
    CallStack freed_at;             ///< Where it was freed, if it was.

    /// One past its last byte.
    Address end() const { return begin + size; }
    /// Whether all those bytes lie inside it.
    bool contains(Address address, std::size_t bytes = 1) const {
        return bytes <= size && address - begin <= size - bytes;
    }
    /// Whether that device's kernels can use it.
    bool is_reachable_from(int user) const { return peers == nullptr || user == device || (*peers >> user & 1) != 0; }
    /// Whether host code may read and write it directly.
    bool host_may_touch() const {
        return space == Space::Managed || space == Space::Pinned || space == Space::Registered;
    }
};

}  // namespace clinic::device
