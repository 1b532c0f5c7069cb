// The definition of a race, with no thought for speed: every event, every edge, and every pair of accesses.
#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "step.h"

namespace clinic::harness {

class ReferenceOrder {
public:
    ReferenceOrder(const std::vector<Step>& steps, const std::vector<int>& tickets) {
        for (std::size_t number = 0; number < steps.size(); ++number) add_events(steps[number], tickets.at(number));
        close();
        add_messages();
        close();
    }

    bool has_race() const {
        for (std::size_t a = 0; a < events_.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                if (conflict(events_[a].step, events_[b].step) && !before_[a][b] && !before_[b][a]) return true;
            }
        }
        return false;
    }

private:
    using EventSet = std::bitset<1024>;

    struct Event {
        Step step;
        int ticket;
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

    /// A barrier or a warp's meeting is one event that all its threads share.
    void add_events(const Step& step, int ticket) {
        const bool is_meeting = step.action == Action::Barrier || step.action == Action::SyncWarp;
        bool has_event = false;
        for (int thread = 0; thread < kThreadsPerBlock; ++thread) {
            const bool takes_part = step.action == Action::SyncWarp
                                        ? thread / 32 == step.thread && (step.mask >> thread % 32 & 1) != 0
                                        : step.thread == kEveryThread || step.thread == thread;
            if (!takes_part) continue;
            if (!is_meeting || !has_event) {
                events_.push_back({step, ticket});
                before_.emplace_back();
                has_event = true;
            }
            const auto [latest, is_first] = latest_.try_emplace({step.block, thread});
            if (!is_first) before_.back().set(latest->second);
            latest->second = events_.size() - 1;
        }
    }

    /// A fence comes before each read of a flag that its block wrote after the fence.
    void add_messages() {
        const std::vector<EventSet> local = before_;
        for (std::size_t write = 0; write < events_.size(); ++write) {
            for (std::size_t read = 0; read < events_.size(); ++read) {
                const Event& writer = events_[write];
                const Event& reader = events_[read];
                if (writer.step.action != Action::Flag || reader.step.action != Action::Flag ||
                    writer.step.offset != reader.step.offset || writer.ticket >= reader.ticket) {
                    continue;
                }
                for (std::size_t fence = 0; fence < events_.size(); ++fence) {
                    const Action action = events_[fence].step.action;
                    const bool reaches = action == Action::Fence ||
                                         (action == Action::BlockFence && writer.step.block == reader.step.block);
                    if (reaches && local[write][fence]) before_[read].set(fence);
                }
            }
        }
    }

    void close() {
        for (std::size_t middle = 0; middle < events_.size(); ++middle) {
            for (EventSet& earlier : before_) {
                if (earlier[middle]) earlier |= before_[middle];
            }
        }
    }

    std::vector<Event> events_;
    std::vector<EventSet> before_;
    std::map<std::pair<int, int>, std::size_t> latest_;
};

}  // namespace clinic::harness
