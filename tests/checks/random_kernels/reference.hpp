// The definition of a race, with no thought for speed: every event, every edge, and every pair of accesses.
#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "step.h"

namespace clinic::harness {

class ReferenceOrder {
public:
    /// `turns` has a number for each step, which for a Lock says when it got its turn.
    ReferenceOrder(const std::vector<Step>& steps, const std::vector<int>& turns) {
        int turn = 0;
        for (std::size_t number = 0; number < steps.size(); ++number) {
            if (steps[number].action == Action::Lock) turn = turns.at(number);
            add_events(steps[number], turn);
        }
        close(local_);
        heard_ = local_;
        add_messages();
        close(heard_);
    }

    bool has_race() const {
        for (std::size_t a = 0; a < events_.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (conflict(events_[a].step, events_[b].step) && !is_ordered(a, b) && !is_ordered(b, a)) return true;
            }
        }
        return false;
    }

private:
    using Relation = std::vector<std::bitset<1024>>;  ///< For each event, those before it.

    struct Event {
        Step step;
        int turn;
    };

    static bool conflict(const Step& a, const Step& b) {
        if (a.action > Action::BlockAtomic || b.action > Action::BlockAtomic || a.shared != b.shared) return false;
        if ((a.shared != 0 && a.block != b.block) || a.offset >= b.offset + b.size || b.offset >= a.offset + a.size)
            return false;
        if (a.action >= Action::Atomic && b.action >= Action::Atomic) {
            return a.block != b.block && (a.action == Action::BlockAtomic || b.action == Action::BlockAtomic);
        }
        return a.action != Action::Read || b.action != Action::Read;
    }

    static bool is_meeting(const Step& step) {
        return step.action == Action::Barrier || step.action == Action::SyncWarp;
    }
    static bool is_wide_fence(const Step& step) { return step.action == Action::Fence && step.scope != Reach::Block; }

    /// To have heard of an access is enough for a read. A write needs a fence after that: a meeting or any fence will
    /// do within the block, and what comes from another block must have met a wide one.
    bool is_ordered(std::size_t first, std::size_t second) const {
        const int block = events_[second].step.block;
        if (events_[second].step.action != Action::Write) return heard_[second][first];
        for (std::size_t fence = 0; fence < events_.size(); ++fence) {
            const Step& step = events_[fence].step;
            if (!local_[second][fence] || !heard_[fence][first] || (step.action != Action::Fence && !is_meeting(step)))
                continue;
            if (is_wide_fence(step) || events_[first].step.block == block) return true;
            for (std::size_t wide = 0; wide < events_.size(); ++wide) {
                const Step& other = events_[wide].step;
                if (is_wide_fence(other) && other.block == block && heard_[wide][first] && heard_[fence][wide])
                    return true;
            }
        }
        return local_[second][first];
    }

    /// A barrier or a warp's meeting is one event that all its threads share.
    void add_events(const Step& step, int turn) {
        bool has_event = false;
        for (int thread = 0; thread < kThreadsPerBlock; ++thread) {
            const bool takes_part = step.action == Action::SyncWarp
                                        ? thread / 32 == step.thread && (step.mask >> thread % 32 & 1) != 0
                                        : step.thread == kEveryThread || step.thread == thread;
            if (!takes_part) continue;
            if (!is_meeting(step) || !has_event) {
                events_.push_back({step, turn});
                local_.emplace_back();
                has_event = true;
            }
            const auto [latest, is_first] = latest_.try_emplace({step.block, thread});
            if (!is_first) local_.back().set(latest->second);
            latest->second = events_.size() - 1;
        }
    }

    static bool reads_from(const Event& reader, const Event& writer) {
        if (writer.step.action == Action::Unlock)
            return reader.step.action == Action::Lock && writer.turn < reader.turn;
        return writer.step.action == Action::Signal && reader.step.action == Action::Await &&
               writer.step.offset == reader.step.offset;
    }

    /// A fence comes before each read of a flag that its block wrote after the fence.
    void add_messages() {
        for (std::size_t write = 0; write < events_.size(); ++write) {
            for (std::size_t read = 0; read < events_.size(); ++read) {
                if (!reads_from(events_[read], events_[write])) continue;
                const bool is_within_block = events_[write].step.block == events_[read].step.block;
                for (std::size_t fence = 0; fence < events_.size(); ++fence) {
                    const Step& step = events_[fence].step;
                    const bool reaches = is_within_block ? step.action == Action::Fence : is_wide_fence(step);
                    if (reaches && local_[write][fence]) heard_[read].set(fence);
                }
            }
        }
    }

    static void close(Relation& before) {
        for (std::size_t middle = 0; middle < before.size(); ++middle) {
            for (auto& earlier : before) {
                if (earlier[middle]) earlier |= before[middle];
            }
        }
    }

    std::vector<Event> events_;
    Relation local_;  ///< Through a thread's own order and meetings.
    Relation heard_;  ///< Through fences and flags as well.
    std::map<std::pair<int, int>, std::size_t> latest_;
};

}  // namespace clinic::harness
