#pragma once

#include <map>
#include <unordered_map>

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
    RaceFindings(Findings& findings, Order& order) : findings_(findings), order_(order) {}

    /// Remembers where each block last met, so that a finding can name the line.
    void remember_barriers(device::Events& events);

    bool is_known(Record earlier, Record later) const;
    void add(const Race& race);
    void stop_counting(const Race& race);
    HeldRace hold(const Race& race) const;
    void release(HeldRace race);
    /// Reports what only the rehearsals of a launch have shown, once the launch itself has run.
    void finish_launch();
    /// The access of this site reaches dynamic shared memory through a pointer of this name.
    void note_dynamic_array(std::uint16_t site, const char* name) { dynamic_arrays_[site] = name; }

private:
    std::string race_advice(const Race& race, bool same_block, bool same_line) const;
    std::string handover_advice(const Race& race, bool same_block, bool same_line) const;
    std::string overlap_advice(const Race& race) const;
    void name_repeated_calls(const Race& race, Finding& finding) const;
    std::vector<report::Lane> race_timeline(const Race& race, const std::string& other,
                                            const std::string& element) const;

    Findings& findings_;
    Order& order_;
    /// By the block's slot.
    std::vector<device::CallStack> latest_barriers_;
    std::map<FaultKey, HeldRace> rehearsed_;
    bool has_launch_raced_ = false;
    std::unordered_map<std::uint16_t, const char*> dynamic_arrays_;
};

}  // namespace clinic::checks
