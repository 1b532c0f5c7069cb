#pragma once

#include "clinic/checks/shadow.hpp"
#include "findings.hpp"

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

/// Remembers where each block last met, so that a timeline can name the line.
void start_race_pictures();

bool is_known_race(Record earlier, Record later);
void report_race(const Race& race);
HeldRace hold_race(const Race& race);
void release_race(HeldRace race);

}  // namespace clinic::checks
