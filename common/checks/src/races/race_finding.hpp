#pragma once

#include "clinic/checks/shadow.hpp"
#include "findings.hpp"
#include "races/order.hpp"

namespace clinic::checks {

struct Race {
    const device::Allocation* allocation = nullptr;
    Address address = 0;
    Record earlier = 0;
    Record later = 0;
    device::Thread* thread = nullptr;  ///< That made the later access.
};

/// A race in words, for a verdict that has to wait until the launch has ended.
struct HeldRace {
    FaultKey key;
    Finding finding;
    Evidence evidence;
};

/// Puts races into words.
class RaceFindings {
public:
    RaceFindings(Findings& findings, const Order& order) : findings_(findings), order_(order) {}

    /// Remembers where each block last met, so that a timeline can name the line.
    void remember_barriers(device::Events& events);

    bool is_known(Record earlier, Record later) const;
    void add(const Race& race);
    HeldRace hold(const Race& race) const;
    void release(HeldRace race);

private:
    std::string race_advice(const Race& race, bool same_block, bool same_line) const;
    std::vector<report::Lane> race_timeline(const Race& race, const std::string& other,
                                            const std::string& element) const;

    Findings& findings_;
    const Order& order_;
    /// By the block's slot.
    std::vector<device::CallStack> latest_barriers_;
};

}  // namespace clinic::checks
