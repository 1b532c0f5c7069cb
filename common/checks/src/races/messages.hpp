// Order that comes from fences and flags. A thread's access is passed on when a fence follows it, a write of a flag
// follows the fence, and the other thread reads that flag afterwards.
//
// Vector clocks would cost each of a million threads a million entries. So each flag keeps a log of its writes, a
// thread knows prefixes of logs, and the question "is this access before me?" is a search that nearly always ends at
// once.
#pragma once

#include <deque>
#include <unordered_map>

#include "races/position.hpp"

namespace clinic::checks {

struct FlagLog;

/// What a thread has learnt. Nodes never change, and are shared.
struct Knowledge {
    const FlagLog* log = nullptr;  ///< Null in a node that only joins two others.
    std::size_t writes_seen = 0;
    std::uint64_t reader_block = 0;
    const Knowledge* earlier = nullptr;
    const Knowledge* joined = nullptr;
    mutable std::uint64_t visited = 0;
};

struct FlagWrite {
    std::size_t index = 0;
    Position position;
    device::Scope scope = device::Scope::Device;
};

struct FlagLog {
    std::size_t size = 0;
    std::unordered_map<std::uint64_t, std::vector<FlagWrite>> writes_by_block;
};

class Messages {
public:
    void clear();
    /// How many fences, writes and nodes are kept.
    std::size_t size() const { return logged_ + nodes_.size(); }

    void add_fence(std::uint64_t block, Position position, device::Scope scope, const Knowledge* knowledge);
    void add_flag_write(device::Address flag, std::uint64_t block, Position position, device::Scope scope);
    const Knowledge* read_flag(device::Address flag, std::uint64_t block, const Knowledge* known);
    const Knowledge* join(const Knowledge* a, const Knowledge* b);

    bool knows(const Knowledge* knowledge, std::uint64_t block, Record access);
    std::optional<device::Scope> widest_fence_after(std::uint64_t block, Record access) const;
    /// What the threads of `block` that are heard of in `knowledge` had acquired, with a fence for the whole device.
    std::vector<const Knowledge*> acquired_within(std::uint64_t block, const Knowledge* knowledge);

private:
    struct Fence {
        Position position;
        device::Scope scope = device::Scope::Device;
        const Knowledge* knowledge = nullptr;
    };

    /// When all threads pass one fence, each has the next rank and the next tick, and is otherwise the same.
    struct FenceRun {
        Fence first;
        unsigned count = 1;

        bool is_continued_by(const Fence& fence) const;
    };

    /// Whether `holds` for a fence that the block made strictly between two ticks. It is asked in their order.
    template <class Predicate>
    bool any_fence(std::uint64_t block, Tick after, Tick before, Predicate holds) const;
    static bool carries(const Fence& fence, const FlagWrite& write, bool within_block);
    bool passed_directly(const Knowledge& node, std::uint64_t block, Record access) const;
    /// Visits, with its block, each fence that the node's flag passed on and whose thread had itself learnt something.
    template <class Visit>
    void for_each_fence_heard(const Knowledge& node, Visit visit) const;

    std::unordered_map<std::uint64_t, std::vector<FenceRun>> fences_by_block_;
    std::unordered_map<device::Address, FlagLog> logs_;
    std::deque<Knowledge> nodes_;
    std::size_t logged_ = 0;
    std::uint64_t searches_ = 0;
};

}  // namespace clinic::checks
