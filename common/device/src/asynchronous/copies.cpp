// Asynchronous copies to shared memory. Each lands as late as CUDA allows, so a kernel that does not wait for one
// really reads the old data.
#include "asynchronous/copies.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <unordered_map>

#include "asynchronous/per_block.hpp"
#include "clinic/device/device.hpp"
#include "clinic/device/events.hpp"
#include "clinic/device/memory.hpp"
#include "clinic_cuda/base/asynchronous.h"
#include "memory/call_access.hpp"

namespace clinic::device {
namespace {

constexpr std::size_t kLargestPiece = 16;
constexpr const char* kCopyName = "an asynchronous copy";

struct ThreadCopies {
    std::deque<AsyncCopy> pending;
    std::uint64_t landed = 0;
    /// For each group that was not waited for, how many copies the thread had started at its end.
    std::vector<std::uint64_t> groups;

    std::uint64_t started() const { return landed + pending.size(); }
};

struct BlockCopies {
    std::unordered_map<unsigned, ThreadCopies> by_rank;
    /// Threads may copy the same data to the same place, and only the last to land it counts as its writer.
    std::unordered_map<Address, unsigned> count_by_target;
};

PerBlock<BlockCopies> block_copies;

ThreadCopies& copies_of(const Thread& thread) { return block_copies.of(*thread.block).by_rank[thread.rank]; }

Allocation* announce_copy(const AsyncCopy& copy, AccessKind kind, Access::Timing timing, abi::Label* label = nullptr) {
    const bool reads = kind == AccessKind::Read;
    const std::size_t size = reads ? copy.source_bytes : copy.size;
    Access access = access_for_call(copy.pc, kind, reads ? copy.from : copy.to, size, size == copy.size ? size : 1);
    access.timing = timing;
    Allocation* allocation = access_in_kernel(access, 0);
    if (label != nullptr) *label = access.label;
    return allocation;
}

void start_piece(Address pc, Address to, Address from, unsigned size, unsigned source_bytes) {
    AsyncCopy copy{running_thread, pc, to, from, size, source_bytes};
    abi::Label label = 0;
    copy.source = announce_copy(copy, AccessKind::Read, Access::Timing::CopyStarts, &label);
    std::memcpy(copy.data.data(), pointer_to(from), source_bytes);
    for (unsigned at = 0; label != 0 && at < source_bytes; ++at)
        copy.labels.push_back(peek(copy.source, pc, from + at, 1).label);
    copy.target = announce_copy(copy, AccessKind::Write, Access::Timing::CopyStarts);
    if (copy.target == nullptr && options.follows_accesses) return;
    ++block_copies.of(*running_thread->block).count_by_target[to];
    const AsyncCopy& kept = copies_of(*running_thread).pending.emplace_back(std::move(copy));
    if (kept.target != nullptr) events.copy_started(kept);
}

void land_piece(const AsyncCopy& copy, bool announces) {
    const bool is_last = --block_copies.of(*copy.thread->block).count_by_target[copy.to] == 0;
    if (copy.target != nullptr) events.copy_landed(copy);
    if (announces && copy.source != nullptr) announce_copy(copy, AccessKind::Read, Access::Timing::CopyEnds);
    if (announces && is_last) announce_copy(copy, AccessKind::Write, Access::Timing::CopyEnds);
    std::memcpy(pointer_to(copy.to), copy.data.data(), copy.size);
    ++visible_changes;
    for (std::size_t at = 0; at < copy.labels.size(); ++at) {
        if (copy.labels[at] != 0)
            events.label_stored(*copy.target, {.address = copy.to + at, .size = 1, .label = copy.labels[at]});
    }
}

void land_up_to(ThreadCopies& copies, std::uint64_t count, bool announces) {
    for (; copies.landed < count; ++copies.landed) {
        land_piece(copies.pending.front(), announces);
        copies.pending.pop_front();
    }
}

/// Between other kinds of memory the libraries copy at once.
void copy_piece_now(Address pc, Address to, Address from, unsigned size) {
    std::array<LabelledBits, kLargestPiece> storage;
    const std::span bytes(storage.data(), size);
    load_values(pc, from, 1, bytes);
    store_values(pc, to, 1, bytes, size, true);
}

bool is_in_shared(Address address) { return __clinic_device_address_space(pointer_to(address)) == 1; }
bool is_in_global(Address address) { return __clinic_device_address_space(pointer_to(address)) == 0; }

void misuse_copy(Address pc, MisuseKind kind, std::uint64_t given, std::uint64_t wanted = 0) {
    events.misused({kind, *running_thread, kCopyName, pc, given, wanted});
}

void check_copy_alignment(Address pc, Address address, std::size_t alignment) {
    if (address % alignment != 0) misuse_copy(pc, MisuseKind::CopyAddress, address, alignment);
}

}  // namespace

CopiesSoFar hand_over_copies() {
    ThreadCopies& copies = copies_of(*running_thread);
    for (auto copy = copies.pending.rbegin(); copy != copies.pending.rend() && !copy->has_barrier; ++copy)
        copy->has_barrier = true;
    return {running_thread, copies.started()};
}

void land_copies(CopiesSoFar copies) { land_up_to(copies_of(*copies.thread), copies.count, false); }

}  // namespace clinic::device

using namespace clinic::device;

void __clinic_device_copy_async(void* to, const void* from, size_t bytes, size_t source_bytes) {
    const Address pc = users_call();
    if ((bytes != 4 && bytes != 8 && bytes != kLargestPiece) || source_bytes > bytes) {
        misuse_copy(pc, MisuseKind::CopySize, bytes, source_bytes);
        return __clinic_device_copy_share(to, from, std::min(bytes, source_bytes), 1, 0, 1);
    }
    check_copy_alignment(pc, address_of(to), bytes);
    if (source_bytes != 0) check_copy_alignment(pc, address_of(from), bytes);
    // An address that is in no memory at all gets a better finding from its access.
    if (!is_in_shared(address_of(to)) && find_allocation(address_of(to)) != nullptr)
        return misuse_copy(pc, MisuseKind::NotShared, address_of(to));
    if (source_bytes != 0 && !is_in_global(address_of(from))) misuse_copy(pc, MisuseKind::NotGlobal, address_of(from));
    start_piece(pc, address_of(to), address_of(from), bytes, source_bytes);
}

void __clinic_device_copy_share(void* to_pointer, const void* from_pointer, size_t bytes, size_t alignment, size_t rank,
                                size_t members) {
    const Address pc = users_call();
    const Address to = address_of(to_pointer);
    const Address from = address_of(from_pointer);
    if (bytes == 0) return;
    alignment = std::min(alignment, kLargestPiece);
    check_copy_alignment(pc, to, alignment);
    check_copy_alignment(pc, from, alignment);
    if (bytes % alignment != 0) misuse_copy(pc, MisuseKind::CopyLength, bytes, alignment);
    // With no promise, the libraries look at the addresses.
    const unsigned piece = 1U << std::countr_zero(to | from | bytes | (alignment >= 4 ? alignment : kLargestPiece));
    const bool is_asynchronous = is_in_shared(to) && is_in_global(from);
    for (std::size_t at = rank * piece; at < bytes; at += members * piece) {
        if (is_asynchronous) {
            start_piece(pc, to + at, from + at, piece, piece);
        } else {
            copy_piece_now(pc, to + at, from + at, piece);
        }
    }
}

void __clinic_device_commit_copies() {
    ThreadCopies& copies = copies_of(*running_thread);
    for (auto copy = copies.pending.rbegin(); copy != copies.pending.rend() && !copy->is_committed; ++copy)
        copy->is_committed = true;
    copies.groups.push_back(copies.started());
}

void __clinic_device_await_copies(size_t groups_left) {
    ThreadCopies& copies = copies_of(*running_thread);
    if (copies.groups.size() <= groups_left) return;
    const auto end = copies.groups.end() - static_cast<std::ptrdiff_t>(groups_left);
    land_up_to(copies, end[-1], true);
    copies.groups.erase(copies.groups.begin(), end);
}
